# For each core domain: terms that nearly settle it, terms that suggest it, and terms that only support it.
domains:
  prediction-utility:
    strong: >-
      clinical utility, clinical need, clinical practice, aim of this, aimed to, decision support, clinical decision*, clinical workflow*, clinical use,
      clinical benefit, could help, may help, can help, could be used, can be used, may be used, could enable,
      may enable, would facilitate, could facilitate, may facilitate, unmet need, urgent need, pressing need,
      early detection, earlier detection, early diagnosis, early identification, early screening,
      early intervention*, intended use, net benefit, decision curve*, could assist, may assist, could inform,
      valuable tool, useful tool, screening tool*, clinical application*, could improve, may improve,
      aid clinicians, help clinicians, assist clinicians, help physicians
    fair: >-
      clinicians, physicians, screening, triage, enabl*, facilitat*, potential*, promis*, need, needed, timely,
      unnecessary, scalable, non invasive, noninvasive, aid, assist*, guide, inform, help, benefit*, tool, tools,
      decision making, risk stratification, personalized, personalised, urgent*, crucial
    weak: could, may, would, early, earlier, improv*, treatment*, intervention*, care, cost*, aim, aims, goal, clinical*
  dataset:
    strong: >-
      were recruited, were collected, was collected, were obtained from, was obtained from, data from,
      data source*, retrospective*, were downloaded, were acquired, were extracted from, collected at,
      collected from, recruited from, publicly available, study was conducted, cross sectional, cohort study,
      data were, secondary analysis, we used data, we acquired, we collected, we obtained, sourced from
    fair: >-
      hospital*, database*, registry, biobank, survey, electronic health, electronic medical, ehr, prospective*,
      medical cent*, university, clinic, clinics, department, multicent*, single cent*, january, december,
      collect*, recruit*, obtained, acquired, sites, repository, consecutive*, admitted,
      randomly selected, study included
    weak: between, from, dataset*, data, cohort*, samples, study, enrolled, march, june, july, september, october
  subjects:
    strong: >-
      inclusion criteri*, exclusion criteri*, were excluded, we excluded, we included, were included,
      eligibility, eligible, final cohort, final sample, were enrolled, total of, study included, cohort included,
      healthy control*, healthy volunteer*, study population, consisted of
    fair: >-
      exclu*, aged, years old, or older, mean age, median age, male, males, female, females, women, recruited,
      enrolled, controls, demographic*, diagnosed with, patients with, patients who, participants who, included
    weak: patients, participants, subjects, children, adults, age, cohort, group, groups, criteria, history
  class-balance:
    strong: >-
      imbalanc*, unbalanced, class weight*, smote, oversampl*, undersampl*, over sampl*, under sampl*,
      minority class*, majority class*, class distribution*, class balanc*, balanced data*, adasyn, upweight*,
      event rate*, base rate*, resampled, sampling technique*, equal number*, cost sensitive
    fair: >-
      prevalence, balanced, balance, balancing, downsampl*, upsampl*, incidence, cases and, positive cases,
      positive rate, skewed, proportion of, developed, died, controls, benign, malignant, rare, events, deaths
    weak: ratio, positive, negative, cases, class, classes, stratif*, matched, experienced, cohort, outcome
  features-leakage:
    strong: >-
      leak*, candidate predictor*, candidate variable*, candidate feature*, predictor variable*, input feature*,
      input variable*, features were, predictors were, predictors included, features included,
      variables included, feature extraction, feature vector*, feature engineering, circular*, as input*,
      as predictors, as features, training set only, training data only, only the training, same patient*,
      no patient, were extracted
    fair: >-
      features, predictors, blind*, prior to, before, standardiz*, standardis*, normaliz*, normalis*, scaled,
      z score*, at admission, at baseline, preoperative*, time window*, first 24, preprocess*, extracted, overlap*,
      one hot, bag of words, covariates, vital signs, laboratory values, laboratory results, encoded
    weak: variables, input*, feature, training, available, measured, calculated, derived, transformed, only
  algorithm:
    strong: >-
      +algorithms, we trained, were trained, was trained, we built, we employed, we constructed, we fit*, we developed, architecture*,
      learning algorithm*, learning model*, learning method*, classifiers, was built, were built,
      was constructed, were constructed, was established, were developed, was developed
    fair: machine learning, classifier, algorithm*, trained, layers, we used, we applied, we compared, scikit
    weak: model, models, implement*, package, kernel, using, predict*, classif*
  splitting:
    strong: >-
      cross valid*, crossvalid*, randomly split, randomly divid*, randomly separat*, randomly partition*,
      were split, was split, split into, leave one, loocv, train test, training and test*,
      training and validation, data splitting, we split, partitioned
    fair: >-
      fold, folds, held out, hold out, holdout, training set*, test set*, testing set*, validation set*,
      divided into, split, splits, nested, stratified, internal validation, randomly, remaining, training cohort*
    weak: training, testing, validation, ratio, 70, 80, 20, 30, bootstrap*, subsets, repeated
  imputation:
    strong: imput*, missing data, missing value*, missingness, complete case*, chained equations, missforest, carried forward
    fair: missing, incomplete data, listwise
    weak: median, mean, replaced, excluded, removed, filled
  feature-selection:
    strong: >-
      feature selection, variable selection, predictor selection, recursive feature, rfe, boruta, stepwise,
      backward elimination, backward selection, forward selection, features were selected,
      variables were selected, selected features, select features, dimensionality reduction, mrmr,
      dimension reduction, feature reduction, were retained
    fair: >-
      lasso, univariat*, univariab*, principal component*, pca, selected, select, selecting, selection, eliminat*,
      l1, collinear*, multicollinear*, feature importance, mutual information, most important, most informative,
      most discrimin*, ranked, differentially, screened, significantly different
    weak: features, variables, predictors, top, subset, threshold*, significant*, reduc*, candidate*, markers, genes, peaks
  selection-metric:
    strong: >-
      best model*, best performing, model selection, optimal model, final model, highest auc*, highest auroc*,
      primary metric, evaluation metric*, performance metric*, performance measure*,
      to maximi*, to optimi*, that maximi*, maximizing, maximising, performance was evaluated, performance was assessed,
      evaluated using, model was selected, model was chosen, model with the highest,
      model with the best, scoring metric, were used to evaluate, was used to evaluate, predictive performance of
    fair: >-
      auc, auroc, auprc, area under, highest, lowest, best, maximum, minimi*, optimiz*, optimis*, metric*,
      youden*, f1, criterion, was selected, was chosen, selected based, in terms of, evaluat*, misclassification, classification error
    weak: model*, accuracy, sensitivity, specificity, assess*, compar*, performance, select*, chose*, calculated
  hyperparameters:
    strong: >-
      hyperparameter*, hyper parameter*, grid search*, gridsearch*, random search*, randomized search*,
      bayesian optimi*, tuned, tuning, tune, learning rate*, batch size*, default parameter*, default setting*,
      optimal parameter*, optuna, regularization strength, regularization parameter*, penalty parameter*,
      number of trees, early stopping
    fair: >-
      dropout, hidden layer*, activation function*, estimators, kernel function, linear kernel, radial basis,
      optimizer*, optimiser*, adam, lambda, λ, regulari*, max depth, maximum depth, grid, weight decay, parameters
    weak: epochs, default, optimal, optimiz*, optimis*, kernel, iterations, gamma, alpha, parameter, empirically, layers
  performance:
    strong: auc, aucs, auroc, aurocs, area under, c index, c statistic*, calibration, brier
    fair: sensitivity, specificity, accuracy, 95 ci, confidence interval*, ppv, npv, predictive value*, f1, auprc, achieved
    weak: performance, precision, recall, test set, validation, model, respectively, best
  external-validation:
    strong: >-
      external valid*, externally valid*, external test*, external cohort*, external data*, independent valid*,
      independent cohort*, independent data*, independent test*, independent sample*, temporal valid*,
      further valid*, further evaluat*, prospective valid*, validated in, be validated, other hospital*,
      other institution*, other population*, another hospital, replication cohort*
    fair: >-
      external*, generaliz*, generalis*, multicent*, multi cent*, single cent*, single institution, single site,
      larger, future stud*, further stud*, future work, future research, validation cohort*, replicat*,
      transportab*, be tested, independent
    weak: validat*, prospective*, limitation*, needed, required, need, future, sites, populations, cohorts, confirm*
  credibility:
    strong: >-
      reference standard*, gold standard*, ground truth, inter rater, interrater, inter observer, interobserver,
      blinded, blind to, unaware of, adjudicat*, chart review*, diagnostic interview*, clinical interview*,
      outcome was defined, primary outcome, healthy control*, diagnosis was, histologically confirmed
    fair: >-
      kappa, κ, consensus, dsm, annotat*, labeled, labelled, labels, self report*, raters, confirmed by,
      histopatholog*, biopsy, was defined, independently, experts
    weak: diagnos*, criteria, outcome, icd, reviewed, agreement, interview*
  timing:
    strong: +horizon, +censoring, +false_alarms
    fair: follow up, followed, +timing, onset, hourly, real time
    weak: within, hours, days, months, before, after
  conclusions:
    strong: +net_benefit, in conclusion, we conclude, in summary, subgroup analys*, fairness
    fair: +by_group, +consequences, +concluding
    weak: could, may, clinical*, useful, potential*
  availability:
    strong: +data_statement, +repository, +calculator, source code, upon request, reasonable request
    fair: +open, +nomogram, code, deposited
    weak: available, data, http*

# Where each domain's answer usually stands. A passage elsewhere counts for less.
usual_sections:
  prediction-utility: abstract, introduction, discussion
  dataset: methods
  subjects: methods, results
  class-balance: methods, results, discussion
  features-leakage: methods
  algorithm: methods
  splitting: methods
  imputation: methods, results
  feature-selection: methods, results
  selection-metric: methods
  hyperparameters: methods, results
  performance: abstract, results
  external-validation: abstract, methods, results, discussion
  credibility: methods
  timing: abstract, methods
  conclusions: abstract, methods, results, discussion
  availability: methods, results, back
  # Items whose answer stands elsewhere than their domain's.
  clinical-need: abstract, introduction
  use-in-practice: abstract, discussion
  enough-data: abstract, methods, results
  enough-test-data: abstract, methods, results
  balance-reported: abstract, results
  features-routine: abstract, methods, discussion
  outcome-not-in-predictors: methods, results
  simple-baseline: abstract, methods, results
  overfitting-controlled: methods, results, discussion
  believable: discussion
  calibration: methods, results
  portable: discussion
  simplification: methods, results, discussion
  repeated-predictions: abstract, methods, results
  conclusions-supported: abstract, discussion

# For each core item, the queries whose sentences bear on it, the closest first. A query names lists of
# concepts.yaml: a sentence needs a term from each, near the first after a ~, and none at all after a minus.
items:
  prediction-utility:
    clinical-need: [need ~predicting care, aim ~predicting, need ~predicting, aim own_work]
    use-in-practice:
      - could_help ~care modelling
      - could_help ~care own_work
      - could_help ~modelling predicting
      - net_benefit
  dataset:
    sites: [sites collected, institution collected, sites]
    consistent-measurement: [procedure, measured equipment]
  subjects:
    representative: [described, recruited ~people, collected people institution]
    eligibility: [criteria, excluded people, excluded]
    enough-data: [size_rule, total ~rows with_outcome number, total ~rows number, sample_size ~limited]
    enough-test-data: [test_set ~sized ~number -metric, test_set ~rows ~number -metric]
  class-balance:
    balance-reported:
      - with_outcome ~number rows total -metric -left_out
      - with_outcome ~number rows -metric -left_out
    imbalance-handled: [imbalance resampling, imbalance classes, resampling -signal, imbalance metric]
    oversampling-after-split: [resampling order -signal, resampling -signal, rescaling imbalance -signal]
  features-leakage:
    features-capture-signal: [extracted ~feature]
    features-routine: [routine ~feature, routine ~modelling]
    features-available: [feature ~timing, feature ~listed -metric -selection]
    outcome-not-in-predictors: [leakage, important ~feature]
  algorithm:
    algorithm-justified: [algorithms ~reason built, algorithms ~built -screened]
    algorithms-reported:
      - algorithms ~rivals comparing built
      - algorithms ~rivals built
      - algorithms ~comparing performing own_work
    algorithm-suits-data: [algorithms ~built -screened, algorithms ~modelling]
    simple-baseline: [comparing ~baseline performing, comparing ~simple_model performing]
  splitting:
    held-out-test:
      - splitting training
      - divided training
      - cross_validation -calibration
      - bootstrap internal
      - test_set training
    resampling-sound: [cross_validation repeated, bootstrap internal, cross_validation]
    split-by-person: [by_person kept_apart, per_person several]
    test-data-untouched: [test_set ~untouched, scaled order training, cutoff ~chosen]
  imputation:
    missing-reported: [none_missing, missing ~share number, missing ~rows number]
    missing-handled: [imputation missing, missing ~handling, imputation -genotypes -outliers]
    imputation-after-split: [imputation order -outliers, imputation -genotypes -outliers]
  feature-selection:
    selection-method: [selection ~using, screened ~picked feature, selection]
    predictors-counted: [feature ~counted number -tuned]
    selection-after-split: [selection order, screened ~picked feature order, selection, screened ~picked feature]
  selection-metric:
    metric-suitable: [best_model ~metric maximised, chosen ~maximised ~metric -cutoff, search metric, main_metric ~metric]
    metric-stated: [best_model ~metric maximised, chosen ~maximised ~metric -cutoff, main_metric ~metric]
  hyperparameters:
    tuning-described: [search, hyperparameter chosen, setting, default]
    tuning-metric: [search metric, hyperparameter chosen metric, tuned metric]
    tuning-after-split: [search order, hyperparameter chosen order, tuned kept_apart, hyperparameter cross_validation]
  performance:
    overfitting-controlled: [overfitting, restrained modelling]
    believable: [agreeing ~earlier performing, agreeing ~earlier own_work modelling]
    intervals: [interval auc, interval metric]
    calibration: [calibration_check modelling -instrument, calibration_test, calibration modelling -instrument]
    portable: [generalising limited, external limited, sites limited]
    simplification: [smaller_model performing, smaller_model]
  external-validation:
    external-validation: [external institution, external, other_site ~validating own_work]
    change-reported: [external auc internal, external metric]
    still-useful: [external net_benefit, external metric]
    change-explained: [external changed explained]
    confounders: [confounding, adjusted modelling]
  credibility:
    realistic-controls: [healthy_controls recruited, healthy_controls, controls rows -metric]
    independent-sources: [outcome_defined informant, informant ~outcome]
    reference-reliable: [raters, outcome_defined -criteria -explaining]
    reference-blind: [blind judged]
    verification-weighted: [verification]
  timing:
    prediction-moment:
      - horizon predicting
      - dating recorded measurement -excluded -criteria
      - outcome_defined ~within_period
      - predicting ~within_period -cross_validation -calibration
      - timing predicting
    same-moment: [non_cases ~anchor, non_cases horizon, non_cases ~drawn, horizon]
    repeated-predictions: [false_alarms, scored_again predicting, recurring predicting]
    censoring: [censoring, followed ~number -criteria, survival_model built]
  conclusions:
    subgroups: [by_group performing]
    clinical-benefit: [net_benefit, consequences modelling]
    conclusions-supported: [concluding claiming, claiming modelling own_work -metric, could_help modelling]
  availability:
    code-available: [code ~on_request -other_codes, code ~provided -other_codes -software, code on_request -other_codes]
    data-available: [data_terms ~data -licence]
    model-available: [calculator, trained_weights ~provided, nomogram ~made, equation modelling]
