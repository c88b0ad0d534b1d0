# What drafting looks for. Lists are separated by commas.

numbers: {
  one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10, eleven: 11, twelve: 12,
  thirteen: 13, fourteen: 14, fifteen: 15, sixteen: 16, seventeen: 17, eighteen: 18, nineteen: 19, twenty: 20,
  thirty: 30, forty: 40, fifty: 50, sixty: 60, seventy: 70, eighty: 80, ninety: 90}

lists:
  # What a count of rows is a count of.
  people: >-
    patients, participants, subjects, individuals, persons, people, children, adults, adolescents, women, men,
    infants, neonates, newborns, students, veterans, respondents, volunteers, youths, youth, inpatients,
    outpatients, residents, survivors, cases, controls, recipients, donors, pregnancies, users, mothers, soldiers,
    employees, workers, pairs, females, males, patient, participant, subject
  rows: >-
    samples, specimens, images, scans, records, notes, admissions, visits, encounters, stays, lesions, nodules,
    eyes, slides, recordings, examinations, exams, radiographs, observations, instances, episodes, ecgs, eegs,
    reports, biopsies, tumors, tumours, hospitalizations, hospitalisations, photographs, segments, epochs,
    surgeries, operations, procedures, sequences, videos, interviews, posts, tweets, documents, sera, examples,
    mammograms, slices, patches, nights, proteins, peptides, compounds, molecules, variants, tissues
  # After a number, these show that it counts something else.
  units: >-
    years, year, months, month, weeks, week, days, day, hours, hour, h, min, minutes, s, seconds, mg, ml, mm, cm, hz,
    kg, ng, μg, µg, pg, mmol, nmol, thousand, million, billion, times
  not_counted: >-
    fold, times, features, variables, predictors, genes, items, of, in, to, for, per, from, the, with, on, by, at,
    or, and, were, was, had, bootstrap, bootstrapped, random, iterations, trees, sites, hospitals,
    otus, asvs, taxa, species, metabolites, proteins, snps
  before_a_year: >-
    in, since, during, from, to, and, until, between, through, the, january, february, march, april, may, june,
    july, august, september, october, november, december
  # These end the name of a model or an outcome.
  function_words: >-
    the, a, an, of, for, in, on, at, by, to, from, with, without, and, or, than, that, which, this, these, those, our,
    its, their, his, her, was, were, is, are, be, been, had, has, have, as, while, whereas, both, all, each, other,
    using, used, use, via, among, between, after, before, during, within, vs, versus, when, but, also, we, it, one, two,
    three, four, five, six, seven, same, such, only, alone, including, into, over, under, per, against, respectively,
    based, through, following, can, may, not, any, more, most, outperforming, showed, achieved, yielded,
    outperformed, surpassed, demonstrated, beat, results, note, across, throughout, upon, beyond, despite, amongst
  # A model or an outcome with no other words has no name.
  no_model: >-
    model, models, algorithm, algorithms, classifier, classifiers, system, score, scores, prediction, predictive,
    prognostic, diagnostic, risk, developed, resulting, present, trained, machine, learning, mean, best, performing,
    final, optimal, proposed, new, novel, the, note, rule, criteria, selection, inclusion, exclusion, ml, index, tool
  no_outcome: >-
    day, days, year, years, month, hospital, risk, patient, patients, individuals, clinical, outcome, outcomes, status,
    early, all, cause, prediction, predicting, model, models, high, disease, term, learning, accurate, automated,
    diagnosis, diagnostic, detection, probability, prognosis, stage, case, cases, non, who, whether, development,
    results, factors, need, positive, features, severity, presence
  # Before a number, these show that it is a name or a date.
  namers: >-
    table, figure, fig, type, stage, grade, covid, phase, icd, version, day, week, year, top, every, per,
    hypothesis, aim, dsm

# Terms are in lower case, with a space for any punctuation. A final * stands for any ending,
# and needs four letters before it.
terms:
  algorithms:
    logistic regression: logistic regression*, logistic model*, logreg, multivariable logistic, multivariate logistic
    LASSO: lasso, least absolute shrinkage
    elastic net: elastic net, elasticnet, glmnet
    ridge regression: ridge regression, ridge logistic
    Cox regression: cox regression, cox proportional, cox model*
    linear regression: linear regression
    random forest: random forest*, random survival, extra trees, extremely randomized
    XGBoost: xgboost, xgb, extreme gradient
    LightGBM: lightgbm, lgbm, light gradient
    CatBoost: catboost
    AdaBoost: adaboost, adaptive boosting
    gradient boosting: gradient boost*, gbm, gbdt, boosted tree*
    decision tree: decision tree*, classification tree*, regression tree*
    support vector machine: support vector, svm, svms
    k-nearest neighbours: nearest neighb*, knn, k nn
    naive Bayes: naive bayes*, naïve bayes*
    Bayesian network: bayesian network*
    discriminant analysis: discriminant analys*, lda, qda, pls da
    Gaussian process: gaussian process*
    convolutional neural network: convolutional, cnn, cnns, convnet, resnet*, densenet*, efficientnet*, u net, vgg16
    recurrent neural network: lstm, long short term, recurrent neural, rnn, gru, bilstm
    transformer: transformer*, bert, roberta, clinicalbert
    large language model: large language model*, llm, llms, gpt, llama, chatgpt
    neural network: neural net*, multilayer perceptron*, multi layer perceptron*, mlp, ann, dnn, deep learning
    ensemble: stacking, stacked ensemble*, super learner, superlearner, ensemble model*, voting classifier*
    clustering: hierarchical clustering, k means
    genetic algorithm: genetic algorithm*
  cues:
    other_work: >-
      et al, previous stud*, prior stud*, previous work, prior work, other stud*, earlier stud*, recent stud*,
      previous research, previously reported, previously published, literature, meta analys*, colleagues,
      been reported, their study, their model*
    own_work: we, our, this study, present study, current study, this paper, this work
    not_done: >-
      no, not, lack*, without, future, further, need*, requir*, warrant*, should, would, will, must, absence,
      necessary, rarely, few, yet, before, remain*, cannot, unable, pending, await*, essential, could, can,
      may, might, beyond, doubt*, concern*
    hypothetical: >-
      assum*, indicates, represents, denotes, ranges from, considered, perfect, is defined, was defined,
      power of, sample size, null hypothes*, corresponds, interpreted, simulat*
    # A number after these is no longer the metric named before them.
    other_statistic: >-
      odds, hazard, hr, cutoff*, cut off*, cut point*, threshold*, prevalence, correlation*, rho, icc, nri, idi,
      difference*, delta, δ, δauc, coefficient*, error*, loss, rate, rates, ratio, youden*, alpha, age, weight*,
      probability, reduction, incidence, dice, mse, ap, acc, hosmer, g mean, dor, iou, ici, ece, net benefit,
      intercept, slope, statistic, shap, lift, agreement
    best: best, highest, outperform*, optimal, superior, top performing, combined, combination, combining
    proposed: proposed, final, our, ours
    rivals: models, classifiers, algorithms
    comparator: >-
      compared, versus, vs, than, baseline, conventional, traditional, whereas, while, alone, only, existing,
      outperform*, surpass*, superior to, followed by, against
    subgroup: >-
      subgroup*, sub group*, sensitivity analys*, stratified by, ablation, restricted to, restricting,
      subanalys*, sub analys*, subpopulation*
    other_site: >-
      another hospital*, another cent*, another institution*, another site*, another country, another cohort,
      other hospital*, other cent*, other institution*, other site*, different hospital*, different cent*,
      different institution*, different site*, different countr*, separate hospital*, separate institution*,
      independent hospital*, independent institution*, independent site*, independent cent*, second hospital,
      second site, second cent*, second institution, separate cent*, independent medical, other medical,
      another medical, geograph*, cross site, cross institution*, leave one site, leave one hospital,
      leave one cent*, leave one institution, outside hospital*, centres that were different,
      centers that were different, hospitals that were different, new hospital*, new site*, new cent*,
      other countr*, another region, unseen hospital*, unseen site*, separate site*, distinct hospital*
    same_site: >-
      same hospital, same cent*, same institution, same site, temporal valid*, temporal external, external temporal,
      temporally, later period
    external_use: >-
      external valid*, externally valid*, external test*, externally test*, external cohort*, external data*,
      external set*, external sample*, external site*, external hospital*, external evaluat*, externally evaluat*,
      validated externally, external verif*, external independent, external and, external replication
    public_source: geo, gene expression omnibus, tcga, mimic, eicu, biobank, adni, arrayexpress
    validating: validat*, evaluat*, verif*, auc, aucs, auroc*, accuracy, test, tested, testing, replicat*, generaliz*, generalis*
    random_split: >-
      randomized into, randomised into, randomized 1, randomised 1,
      randomly split, randomly divid*, randomly partition*, randomly separat*, randomly assign*, randomly allocat*,
      random split*, random division, split randomly, divided randomly
    split: split, splitting, divided into, partitioned, held out, hold out, holdout, set aside
    bootstrap: bootstrap*
    internal: internal*, optimism
    included: >-
      total of, included, enrolled, final, recruited, analyzed, analysed, comprised, comprising, consisted,
      consisting, eligible, involving, data from, leaving, remaining, cohort of, sample of, dataset of, overall
    left_out: exclu*, removed, screened, missing, lost, declined, withdrew, invited, dropped, refused, misclassif*
    had_outcome: >-
      developed, died, deaths, experienced, diagnosed, positive, case, cases, event, events, outcome, occurred, malignant,
      progressed, relapsed, readmitted, met criteria, suffered, converted, responders
    demographic: male, males, female, females, women, men, boys, girls, white, black, hispanic, asian, married, aged
    death: >-
      died, death, deaths, dead, deceased, expired, mortality, fatal*, non surviv*, nonsurviv*, not survive
    without_outcome: >-
      no, non, not, without, negative*, neg, control*, healthy, normal, benign, absent, survivor*, survived,
      survival, surviving, alive, free, stable
    case_control: control*, healthy, benign, malignant
    whole: total, all, overall, entire, whole, full cohort, pooled, sum
    model_noun: >-
      model, models, score, scores, nomogram*, signature*, index, criteria, scale, classifier*, network, networks,
      panel, algorithm, algorithms, ensemble, system, calculator, rule, tool
    building: >-
      develop, develops, developed, developing, development, construct*, built, build, building, establish,
      establishing, establishment, train, trained, create, created, derive, derived, derivation, propose, proposed,
      novel, combining
    known_score: >-
      sofa, qsofa, psofa, apache, saps, sapsii, news2, mews, sirs, prism, pelod, curb, meld, child pugh, timi,
      framingham, cha2ds2, chads2, has bled, euroscore, gcs, glasgow, triss, charlson, elixhauser, lace, wells,
      early warning score*, pooled cohort equation*, tnm, figo, bi rads, birads, pi rads, nihss, phq, mmse, moca, frax
    clinicians: >-
      radiologist*, clinicians, physicians, pathologist*, cardiologist*, dermatologist*, ophthalmologist*,
      endoscopist*, experts, readers, residents, nurses, doctors
    averaging: >-
      macro*, micro aver*, microaver*, averaged, weighted aver*, mean performance, average performance, across folds,
      over folds, mean and standard
    scoring: performance, metric*, results, scores, report*
    case_control_design: case control stud*, case control design, nested case, matched control*, matched case*
    adjusted_prevalence: >-
      assumed prevalence, assuming a prevalence, population prevalence, prevalence adjusted, adjusted for prevalence,
      adjusted ppv, bayes theorem, bayes rule
    drug_levels: pharmacokinetic*, cmax, clearance, half life, bioavailab*, trough, glucose tolerance
    raters: inter rater, interrater, inter observer, interobserver, raters, annotators, inter annotator, inter reader
    survival: c index, concordance index, time to event, survival model*, survival analys*, overall survival, cox
    survival_model: >-
      cox, hazard ratio*, hazards, time to event, harrell*, censor*, overall survival, free survival, survival model*,
      survival analys*
    multiclass: >-
      multiclass, multi class, three class, three classes, four class, four classes, five class, five classes,
      one vs rest, one versus rest, multinomial, ordinal label*, ordinal outcome*, ordinal logistic
    performance: confusion matri*, performance, roc, receiver operat*, calibration, discrimination
    # Steps that learn from the data, and so belong after the split.
    oversampling: smote, oversampl*, over sampl*, adasyn, upsampl*, up sampling, up sampled, synthetic minority
    selecting: >-
      feature selection, variable selection, selected features, features were selected, recursive feature,
      boruta, aucrf, auc rf, vsurf, varselrf, select features,
      differentially expressed, differentially methylated, univariate screening
    imputing: imput*
    whole_data: >-
      entire data*, whole data*, full data*, entire cohort, whole cohort, entire sample, whole sample, all samples,
      before split*, prior to split*, before the split, before divid*, before partition*
    training_only: training, within each, each fold, nested, inner, pipeline, derivation, each split, each iteration
    healthy_controls: >-
      healthy control*, healthy volunteer*, healthy subject*, healthy participant*, healthy individual*,
      healthy donor*, normal control*, healthy children, healthy adult*, typically developing
    per_person: per patient, per subject, per participant, per person, per individual, from each patient, from each subject
    several: multiple, several, two, three, four, five, more than one, repeated
    split_by_person: >-
      patient level, subject level, participant level, by patient, by subject, by participant, subject wise,
      patient wise, no patient, same patient*, leave one subject, leave one patient, groupkfold, subject independent
    choosing: tuned, tuning, optimized, optimised, early stopping, was chosen, was selected, were selected, were chosen
    on_test: on the test, on the testing, using the test, in the test set, based on test
