# What the queries of passages.yaml, reported.yaml and traits.yaml are made of, beside the `cues` of vocabulary.yaml.
# Terms are written as they are there, and +name stands for all the terms of another list.

# How something is said
others: >-
  previous stud*, prior stud*, previous work*, prior work*, other stud*, earlier stud*, recent stud*, many stud*,
  most stud*, several stud*, few stud*, existing stud*, previous research, meta analys*, colleagues, been reported,
  their study, their model*, et al
using: >-
  used, using, applied, employed, performed, adopted, utilized, utilised, implemented, conducted, we, by, with, via
assessing: >-
  assess*, evaluat*, examin*, measured, checked, tested, verif*, plotted, quantif*, showed, shows, shown, demonstrat*,
  indicat*, good, well, poor, excellent, acceptable, adequate, satisfactory
comparing: >-
  compar*, outperform*, superior, inferior, better than, higher than, lower than, worse than, better predict*,
  better discrimin*, better perform*, more accurate, surpass*, against, benchmark*, improvement over, improved on,
  similar to, exceeded, relative to
modelling: >-
  model, models, nomogram*, classifier*, algorithm, algorithms, score, scores, predictions, predicted, probabilit*,
  discrimination
metric: >-
  auc, aucs, auroc, aurocs, auprc, area under, areas under, c index, c statistic*, accuracy, f1, sensitivity,
  specificity, brier, log loss, youden*, kappa, mcc, squared error, absolute error, misclassification, deviance
performing: >-
  +metric, perform, performs, performance*, discriminat*, predictive value*, predictive ability, outperform*
auc: auc, aucs, auroc, aurocs, area under, areas under, c statistic*, c index, roc
reason: >-
  because, chose, chosen, advantage*, suited, suitable, owing to, due to, known to, widely used, commonly used,
  interpretab*, robust to, ability to, able to, can handle
order: >-
  training set*, training data*, training fold*, training cohort*, training sample*, within each, each fold, nested,
  inner, after split*, test set*, test data, testing set*, +whole_data
limited: limitation*, limit, limits, limited, may not, might not, caution, unclear, unknown, needed, future, further

number: 1*, 2*, 3*, 4*, 5*, 6*, 7*, 8*, 9*

# The topics
calibration_check: >-
  calibration curve*, calibration plot*, calibration slope*, calibration intercept*, calibration in the large,
  calibration belt*, calibration error*, calibration index, calibration chart*, calibration graph*,
  reliability diagram*, reliability curve*, reliability plot*, well calibrated, poorly calibrated, miscalibrat*
calibration_test: >-
  hosmer, h l test, hl test, lemeshow, observed to expected, expected to observed, o e ratio*, e o ratio*,
  spiegelhalter*, predicted versus observed, observed versus predicted, predicted vs observed, observed vs predicted
cohort: cohort, cohorts, set, sets
calibration: calibration, calibrations
brier: brier
instrument: >-
  instrument, instruments, device*, scanner*, sensor*, camera*, phantom*, assay*, spectromet*, spectra, analyte*,
  concentration*, standard curve*, standard solution*, standards, were prepared, calibrator*, calibrant*, linearity,
  analyzer*, analyser*, manufacturer*, electrode*, acceleromet*, eye track*, mass, ng, ml, calibration set,
  calibration data*, calibration sample*, calibration cohort
computed: calculated, computed, estimated, obtained, obtain, constructed, reported, derived, generated
interval: >-
  95 ci, 95 cis, 95ci, 95 c i, confidence interval*, confidence limit*, credible interval*, standard error*, cis
missing: >-
  missing, missingness, incomplete data, incomplete information, incomplete record*, incomplete clinical,
  incomplete medical, incomplete laboratory, unavailable values, null values, not recorded
incomplete: incomplete
unreported: not reported, not described, not stated, not report, not describe, not specified
imputation: >-
  impute, imputed, imputing, imputation*, imputer, missforest, chained equations, carried forward, carry forward,
  forward fill*, complete case*, listwise, list wise, pairwise deletion, sample and hold
outliers: outlier*
genotypes: genotyp*, snp, snps, haplotype*, reference panel
handling: >-
  exclud*, exclusion, remov*, dropped, discard*, delet*, omitted, eliminated, replac*, fill*, interpolat*, substitut*,
  handl*, treated as, coded as, assumed, set to, assigned, ignored, not included, indicator*, as unknown,
  separate category, not imputed
complete_data: >-
  with complete data, had complete, with complete information, with complete clinical, with complete records
none_missing: no missing, without missing, without any missing
share: >-
  percent*, proportion*, rate, rates, amount, more than, less than, fewer than, number of, ranged, had missing,
  were missing, was missing
search: >-
  grid search*, gridsearch*, random search*, randomized search*, randomised search*, randomizedsearch*,
  bayesian optimi*, bayesian search, optuna, hyperopt, parameter tuning, grid optimi*, parameter search,
  parameter selection, hyperparameter tuning, hyperparameter optimi*, hyperparameter search*, hyperparameter selection
hyperparameter: >-
  hyperparameter*, hyper parameter*, tuning parameter*, regularization parameter*, regularisation parameter*,
  regularization strength*, penalty parameter*, penalty term, penalty coefficient, cost parameter*, lambda, λ, mtry,
  number of trees, number of hidden, number of layers, number of neighbo*, number of components, optimal parameter*,
  best parameter*, free parameter*, number of principal, number of epochs, tree depth
setting: +hyperparameter, learning rate*, batch size*, dropout rate*, weight decay, max depth, maximum depth, epochs
parameter: parameter, parameters, settings
tuned: tuned, tune, tuning
fine_tuned: fine tun*
chosen: >-
  +tuned, optimiz*, optimis*, select*, chose*, choos*, determin*, search*, picked, cross valid*, empirically,
  trial and error
optimizer: optimizer, optimiser, adam, gradient descent
default: >-
  default parameter*, default hyperparameter*, default hyper, default setting*, default values,
  default configuration*, standard parameters
resampling: >-
  +oversampling, undersampl*, under sampl*, class weight*, weighted loss, weighted cross entropy,
  weighted binary cross, cost sensitive, tomek, scale pos weight, balanced weight*, balanced random forest,
  focal loss, misclassification cost*, class balanced, balanced loss, weighted sampl*, balanced sampl*,
  balanced batch*
rescaling: >-
  downsampl*, down sampl*, resampl*, weight, weights, weighted, weighting, reweight*, upweight*, augment*, subsampl*
synthetic_rows: smote, adasyn, synthetic minority
signal: >-
  hz, khz, pixel*, voxel*, resolution, layer, layers, decoder, feature map*, convolution*, survey, nhanes, bilinear,
  bicubic, heatmap*, heat map*, activation map*, saliency, skip connection*, sampling rate, sampling frequency
imbalance: >-
  imbalanc*, unbalanced, class balanc*, minority class*, majority class*, class frequenc*, class distribution*,
  balance the, balancing, rebalanc*, balanced data*, balanced training, inversely proportional
recruiting: recruit*, enrol*, survey*, propensity, randomization, randomisation
balancing: >-
  to balance the, better balance, were balanced by, was balanced by, were balanced using, was balanced using,
  rebalanc*
equal_numbers: equal number*, equal size*, same number of, 1 1 ratio
thinned: randomly removed, randomly discarded, randomly dropped, removed at random
classes: class, classes, training, dataset*, data set*, cases
code: >-
  code, codes, source code, scripts, script, notebook*, codebase, implementation, workflow, reproducible version,
  our software, our package, corresponding software, accompanying software
public: >-
  +repository, online, zenodo, osf, figshare, code ocean, codeocean, publicly, freely, openly,
  open source, http*, www, repository, supplementary material*, supplementary file*, supplementary code,
  additional file*
provided: >-
  available, availability, found, accessed, accessible, provided, released, deposited, shared, hosted, downloaded,
  archived
on_request: >-
  request, requests, requested, contacting, upon acceptance, upon publication, after publication, from the authors,
  corresponding author
other_codes: >-
  icd*, diagnosis code*, diagnostic code*, billing, cpt, accession code*, zip code*, read code*, atc,
  diagnoses, procedure cod*, snomed, loinc, code list*, codelist*, code status, ethic*, postal
analysis: analysis, analyses, processing, pipeline, reproduc*
borrowed: >-
  documentation, adapted from, obtained from, retrieved, provided by, developed by, we used, based on the,
  implementation in the, implementation detail*, details of the implementation
repository: github, gitlab, bitbucket
withheld: >-
  not publicly, not available, not be shared, cannot be, not be made, not openly, unable to, restrict*, not applicable,
  no datasets, no data
licence: creative commons, third party material, credit line, copyright
data_statement: >-
  data availability statement, availability of data and, data sharing statement, data accessibility statement,
  data and code availability, code and data availability, data and materials availability
data: data, dataset, datasets, database, databases, sequences, images, recordings
data_terms: >-
  on request, upon request, reasonable request, at the request, from the corresponding author, from the authors,
  not publicly available, be shared, be made available, been deposited, were deposited, are deposited, was deposited,
  is deposited, accession number*, sequence read archive, included in this published, within the paper,
  within the manuscript, within the article, included in the article, transfer agreement
open: >-
  publicly available, publically available, freely available, openly available, publicly accessible,
  freely accessible, public database*, public dataset*, public data, open access database*, open access dataset*,
  open source database*, open database*
public_data: >-
  mimic, eicu, physionet, gene expression omnibus, tcga, cancer genome atlas, kaggle, uci machine, nhanes, adni,
  seer data*, seer program*, seer registr*, seer medicare
located: >-
  available at, available from, available in, available through, available via, available on, accessed at, found at,
  downloaded from
address: http*, www, doi, repository, archive
data_located: >-
  data are available at, data are available from, data are available through, data are available in,
  data is available at, data is available from, data can be accessed, data can be obtained, data can be requested,
  data may be obtained
archives: sequence read archive, nucleotide archive, dbgap, dryad, dataverse
software: >-
  package*, library, libraries, software, toolbox, supplementary data, supplemental data, pretrained, pre trained
net_benefit: decision curve*, net benefit*, net clinical benefit*, dca curve*
sample_size: sample size*, number of participants, number of patients, number of subjects
size_rule: >-
  sample size calculat*, sample size estimat*, sample size was calculated, sample size was estimated,
  sample size was determined, sample size was based, required sample size, minimum sample size, minimal sample size,
  calculated the sample size, estimated the sample size, sample size requirement*, sample size formula,
  events per variable, events per predictor, events per candidate, events per parameter, event per variable, epv,
  pmsampsize
power: >-
  power analys*, power calculation*, statistical power, sufficient power, adequate power, 80 power, 90 power,
  power of 80, power of 90, power of 0, power to detect, powered to
needing: >-
  required, needed, necessary, sufficient, adequate, at least, minimum, calculat*, estimated, determined, justif*
size_inputs: power, margin of error, precision of, rule of thumb, per variable, per predictor, riley, formula
other_purpose: >-
  original trial, parent trial, parent study, original study, main trial, primary trial, treatment effect*, per arm,
  spectral, spectrum, band, bands, convenience, available data, limited, small, limitation*, insufficient,
  underpowered
baseline: >-
  baseline model*, baseline method*, baseline classifier*, baseline algorithm*, base model*, null model*,
  reference model*, benchmark model*, clinical model*, clinical only, simpler model*, simple model*, basic model*,
  existing model*, existing score*, existing risk, existing method*, established risk, conventional model*,
  conventional method*, conventional risk, traditional model*, traditional method*, traditional risk,
  traditional machine, traditional statistical, clinical score*, linear model*, single marker*, individual marker*,
  individual predictor*, single predictor*, established score*, conventional score*, traditional score*,
  traditional scoring, existing scoring, clinical risk, +known_score
simple_model: >-
  logistic regression*, logistic model*, linear regression, cox regression, lr, naive bayes, decision tree*
human: >-
  +clinicians, clinician, physician, human performance, human reader*, human expert*, neurologist*, surgeons,
  clinical judg*
alone: alone
learner: random forest*, xgboost, gradient boost*, support vector, neural net*, lightgbm, deep learning
adding: adding, addition of, incremental, added value, were added to, was added to
network_part: neurons, layer, layers, filters, epochs, hidden units
literature: literature, studies
improved: improve, improved, improves, improvement, increased
established: established, existing, conventional, traditional, simpler, standard of care, current practice

# The other items
aim: >-
  aim of, aims of, aimed to, we aim, objective of, objective was, purpose of, goal of, goal was, sought to, aim was,
  aims to, we hypothesi*, we set out
need: >-
  unmet need, urgent need, pressing need, clinical need, a need for, is needed, are needed, is crucial, is essential,
  is critical, is important, remains challenging, remains difficult, lack of, time consuming
predicting: predict*, detect*, identif*, diagnos*, screening, prognos*, classif*
could_help: >-
  could help, may help, can help, could be used, can be used, may be used, might be used, could enable, may enable,
  could facilitate, may facilitate, could assist, may assist, can assist, could inform, could guide, could aid,
  may aid, could allow, would allow, could serve, intended use, intended for, decision support, useful tool,
  potential to
care: >-
  clinician*, physician*, clinical practice, clinical decision*, triage, screening, treatment*, intervention*, care,
  bedside, referral*, management
sites: >-
  single cent*, single site, single institution*, single hospital, one hospital, multicent*, multi cent*, multisite,
  multi site, multi institution*, two hospitals, three hospitals, two centers, two centres, two sites
institution: >-
  hospital, hospitals, medical cent*, clinic, clinics, centers, centres, sites, institutions, registry, biobank,
  health system*, database
collected: >-
  recruited, enrolled, collected, admitted, conducted, obtained from, acquired, data from, consecutive*, treated at,
  presenting to
procedure: >-
  same protocol, standardized protocol*, standardised protocol*, standard protocol*, standard operating,
  same scanner*, different scanner*, same laboratory, central laboratory, batch effect*, harmoniz*, harmonis*,
  identical protocol*
measured: >-
  were measured, was measured, were recorded, was recorded, were acquired, were scanned, were assayed, were sequenced
equipment: >-
  scanner*, device*, analyzer*, analyser*, kit, kits, protocol*, system, platform, assay*, electrodes, trained
people: patients, participants, subjects, individuals, children, adults, women, men, adolescents, infants, people
recruited: recruited, enrolled, consecutive*, convenience sample, population based, representative, study population
described: mean age, median age, average age, were female, were male, were women, were men
criteria: inclusion criteri*, exclusion criteri*, eligibility criteri*, were eligible
excluded: were excluded, we excluded, after excluding, after exclusion
any_exclusion: exclu*, not included, left out, removed from
gone_early: >-
  not survive, died before, died within, died during, died prior, died early, death before, death within,
  deaths within, early death*, survival time, survived less, lost to follow, loss to follow, incomplete follow,
  discharged before, discharged within, discharged early, discharged against, early discharge, dropped out
hospital_database: mimic ii, mimic iii, mimic iv, mimic database, medical information mart, eicu
total: >-
  total of, final cohort, final sample, final analysis, final study, were included, we included, study included,
  consisted of, comprised, were enrolled
test_set: >-
  test set*, testing set*, test cohort*, testing cohort*, test data*, testing data*, validation set*,
  validation cohort*, validation data*, validate data*, validate set, validation group, validation sample, held out, hold out, holdout
sized: n, consisted of, composed of, comprised, comprising, contained, total of, remaining
rows: +people, cases, samples, images
with_outcome: >-
  deaths, events, mortality was, patients developed, participants developed, who developed, whom developed, died,
  experienced, prevalence, incidence, event rate*, mortality rate*, were positive, positive cases, cases and,
  were diagnosed, non survivors, nonsurvivors, and controls, controls and, control group
feature: feature, features, predictor, predictors, variables, covariates, input, inputs
extracted: >-
  extracted, extraction, engineer*, preprocess*, pre process*, derived from, computed, encoded, transformed,
  aggregated
routine: >-
  routinely, routine clinical, routine care, readily available, easily obtain*, easily available, easily accessible,
  inexpensive, low cost, cost effective, expensive, widely available, point of care
timing: >-
  at admission, on admission, upon admission, first 24, within 24, first day, at baseline, before surgery,
  preoperative*, at triage, time of prediction, prediction time, prediction window*, observation window*, prior to,
  at presentation, at enrol*
listed: included, including, following, consisted, comprised, were collected, were extracted
leakage: >-
  data leak*, label leak*, information leak*, target leak*, leakage of information, avoid leakage, prevent leakage,
  circularity, incorporation bias
important: >-
  most important, most predictive, top predictors, strongest predictor*, most influential, most informative,
  highest importance
built: >-
  we trained, were trained, was trained, we built, we developed, we used, we applied, we employed, we fit*, was built,
  were built, was constructed, were constructed, was developed, were developed, was used, were used, was established
cross_validation: cross valid*, crossvalid*, leave one, loocv, fold cv
repeated: nested, inner, outer, within each, each fold, each iteration, repeated, repetitions, optimism
splitting: >-
  +random_split, were split, was split, we split, split into, train test, partitioned into, held out, hold out,
  holdout
divided: divided into, divided in, assigned to, allocated to
training: training, derivation, development set, development cohort, train
by_person: >-
  +split_by_person, same subject*, same participant*, same individual*, patient independent, grouped by,
  unique patients
kept_apart: +splitting, +cross_validation, +test_set, folds, overlap*
untouched: >-
  unseen, never seen, not used, never used, untouched, only once, locked, blinded, kept separate, set aside, withheld
scaled: >-
  standardiz*, standardis*, normaliz*, normalis*, scaled, scaling, z score*, harmoniz*, cutoff*, cut off*, threshold*
cutoff: cutoff*, cut off*, cut point*, operating point*, optimal threshold*, decision threshold*, youden*
selection: >-
  +selecting, predictor selection, variables were selected, predictors were selected, stepwise, backward elimination,
  backward selection, forward selection, rfe, mrmr, feature reduction, dimensionality reduction
blind_filter: >-
  present in, detected in, expressed in, observed in, occurring in, occurred in, prevalence, low abundan*, rare,
  low variance, zero variance, variance threshold*, variance filter*, highest variance, most variable, constant,
  missing, missingness, minor allele, call rate
by_outcome: >-
  lasso, stepwise, recursive, rfe, boruta, mrmr, univariat*, univariab*, differentially, significant*, p value*, p 0,
  importance, mutual information, auc, associated with, association with, outcome, t test*, chi squar*, anova
screened: lasso, univariat*, univariab*, a priori, clinical relevance, clinical knowledge, expert opinion, literature
picked: selected, select, entered, retained, chosen, screen*, included in the
counted: >-
  candidate predictor*, candidate variable*, candidate feature*, number of features, number of predictors,
  number of variables, final model, were retained, were selected, were included in, were identified as, total of
best_model: >-
  best model*, best performing, best performance, model selection, optimal model*, final model*, model with the,
  model was selected, model was chosen
maximised: maximi*, minimi*, highest, lowest, based on, criterion, according to
main_metric: >-
  primary metric*, evaluation metric*, performance metric*, performance measure*, performance was evaluated,
  performance was assessed, performance was measured, were used to evaluate, was used to evaluate,
  were used to assess, was used to assess, evaluated using, evaluated by
overfitting: overfit*, over fit*, optimism, overoptimis*
restrained: early stopping, shrinkage, regulariz*, regularis*, penaliz*, penalis*, weight decay
agreeing: >-
  consistent with, in line with, in agreement with, comparable to, similar to, compared to, compared with,
  higher than, in contrast
earlier: +others, previously, literature
generalising: >-
  generaliz*, generalis*, transportab*, other populations, other settings, other hospitals, other institutions,
  applicability, extrapolat*
smaller_model: >-
  reduced model*, simplified model*, parsimonious, fewer features, fewer variables, fewer predictors, ablation,
  smaller model*, reduced set, subset of features, only the top, compact model*
external: >-
  +external_use, independent valid*, independent cohort*, temporal valid*, prospective valid*, replication cohort*
changed: drop*, decreas*, declin*, lower, degrad*, differen*, worse, shift*
explained: due to, because, explain*, attribut*, reflect*, case mix, owing to
confounding: >-
  confound*, subgroup analys*, stratified analys*, age matched, sex matched, matched for, matched on, across subgroups
adjusted: adjusted for, adjusting for, controlling for, controlled for, stratified by
controls: >-
  control group*, controls were, control subjects, control participants, control patients, case control, as controls
outcome_defined: >-
  reference standard*, gold standard*, ground truth, outcome was, outcomes were, primary outcome*, primary endpoint*,
  primary end point*, diagnosis was, diagnoses were, diagnosed by, diagnosed according, histologically confirmed,
  pathologically confirmed, adjudicat*, chart review*
informant: self report*, parent report*, informant*, interview*, questionnaire*, medical record*, icd*
outcome: outcome, outcomes, diagnosis, diagnoses, label, labels, labeled, labelled
judged: +outcome, +clinicians, assessor*, rater*, reviewers, investigators, results, predict*, clinical information
blind: blinded, blind to, blindly, masked to, unaware of, without knowledge, blinding
verification: >-
  verification bias, partial verification, work up bias, two phase, inverse probability, sampling weight*,
  survey weight*

# Timing, benefit and availability
horizon: >-
  prediction window*, prediction horizon*, time horizon*, lead time*, index date*, index visit*, index time*,
  time zero, observation window*, time of prediction, prediction time*, look back, lookback, hours before,
  hours prior, h before, h prior, days before, months before, in advance, the next
dating: >-
  first 24, first 48, first 72, first 12, first 6, first day, first hour*, first week, first recorded, worst value*,
  on day, at day, on days, day 1, day 2, day 3, at admission, on admission, upon admission, of admission, icu admission,
  at triage, at presentation, on arrival, at enrol*, at diagnosis, at discharge, at baseline, before surgery,
  before treatment, prior to treatment, prior to surgery, during the stay, during hospital*, preoperatively
recorded: >-
  recorded, measured, collected, extracted, obtained, taken, drawn, sampled, calculated, assessed, was used, were used
measurement: +feature, data, value, values, measurements, laboratory, vital signs, score, scores, samples, parameters
explaining: saliency, shap, heatmap*, heat map*, grad cam, attention map*, explainab*, feature importance
within_period: within, 30 day, 28 day, 90 day, +years_ahead
non_cases: controls, control group, non cases, noncases, negative cases, negative samples, negative examples, majority
anchor: index date*, index time*, time point*, timepoint*, window, windows, onset, anchor*, random time*
false_alarms: false alarm*, false alert*, alarm rate*, alert rate*, alarm fatigue, alert fatigue, alarms per, alerts per
censoring: censor*, competing risk*, competing event*, lost to follow, loss to follow, fine gray, fine and gray
followed: +censoring, follow up, followup, followed up, followed for, were followed, followed until, kaplan, person years
by_group: >-
  subgroup*, sub group*, subpopulation*, sub population*, strata, fairness, across age, across sex, across race,
  across racial, across demographic*, across ethnic*, by sex, by gender, by race, by ethnic*, age groups,
  racial groups, ethnic groups, in men and women, in males and females, stratified analys*, stratified by age,
  stratifying by age, performance by age
equity: algorithmic fairness, algorithmic equity, algorithmic bias, equalized odds, equalised odds, demographic parity
patient_group: >-
  age, sex, gender, race, racial, ethnic*, men, women, male, males, female, females, older, younger, demographic*
consequences: >-
  clinical impact, number needed to, unnecessary biops*, could be avoided, would be avoided, would have avoided,
  cost effectiveness, cost saving*, workload
concluding: in conclusion, we conclude, in summary, to conclude, our findings, our results, these findings, these results
overclaiming: >-
  can be applied, can be used, can be implemented, can be deployed, can be integrated, can be adopted, can be easily,
  can be readily, can prevent, can reduce, can improve, can replace, can avoid, can save, can guide, can help,
  can assist, can accurately, can effectively, can reliably, could prevent, could reduce, could replace, could avoid,
  will improve, will reduce, will help, would reduce, would help, should be used, should be implemented,
  should be adopted, ready for, ready to, potential to, clinically useful, clinically applicable, widely applicable,
  great potential, useful tool, valuable tool, reliable tool, save lives, be widely applied, be widely used,
  be widely adopted, be applied in clinical, be used in clinical, be used in routine, be applied in routine
equating: >-
  equally predictive, equally accurate*, equally well, equally good, equally effective, as predictive as,
  as accurate as, as good as, non inferior, noninferior, equivalent performance, on par with, interchangeabl*
our_model: >-
  our, this, it, these, the model, the models, the score, the nomogram, the algorithm, the proposed, the classifier,
  the developed
clinical: clinical, clinically, clinic, clinics, patients
hedging: limitation*, future, further, whether, cannot, not, unclear, unknown, before, if, until
claiming: +overclaiming, comparable performance, outperform*, promise, +could_help, can be, ready, deploy*,
  implement*, promising, reliabl*, accurately, effective*, superior
calculator: >-
  online calculator*, web calculator*, web based calculator*, web based tool*, web application*, web app, web server,
  webserver, online tool*, shinyapps, shiny app*, streamlit, dynamic nomogram*, online risk, online predict*
nomogram: nomogram, nomograms
equation: >-
  regression equation*, prediction equation*, model equation*, prediction formula, model formula, following formula,
  following equation, score formula, scoring formula
made: +built, constructed, developed, created, presented, generated, available, provided, deployed, shown
trained_weights: trained model*, model weights, trained weights, model file*, fitted model*, our model*, final model*

# Traits of a study
filling_in: +imputing, missforest, chained equations, carried forward, carry forward, forward fill*, sample and hold
replacing: >-
  replac*, fill*, interpolat*, substitut*, estimated, set to, assigned, coded as, treated as, assumed, mean, median,
  mode, mice, handl*, padded
balanced: balanced, balance
balanced_score: balanced accurac*
drawn: >-
  randomly select*, randomly sampl*, randomly chose*, randomly drawn, random sample, random subset, at random,
  matched, were sampled
narrowing: >-
  lasso, least absolute, elastic net, l1, principal component*, pca, dimension reduction, univariat*, univariab*,
  backward, best subset*, mutual information, feature rank*, differential expression, differentially, aic, akaike,
  multicollinear*, collinear*, most frequent terms, independent predictor*, independent risk factor*
marker: >-
  marker, markers, biomarkers, genes, proteins, metabolites, peaks, regions, voxels, items, factors, parameters,
  measures, attributes, connections, terms
significant: significant, significantly, p 0, p value*
entered: entered, retained, included in the, were included, selected, candidate*
tunable: >-
  +learner, lasso, least absolute, elastic net, ridge, regulariz*, regularis*, penaliz*, penalis*, svm, svms, boost*,
  decision tree*, classification tree*, regression tree*, nearest neighb*, knn, convolutional, cnn, lstm, transformer*,
  perceptron*, machine learning, ensemble, kernel, language model*, partial least, pls, clustering, early stopping
repeatable: >-
  images, scans, slices, patches, tiles, frames, videos, photographs, radiographs, mammograms, slides, lesions, nodules,
  tumors, tumours, eyes, teeth, knees, hips, vessels, polyps, nodes, biopsies, specimens, spectra, segments, epochs,
  windows, recordings, nights, beats, ecgs, eegs, echocardiograms, examinations, exams, visits, encounters, admissions,
  hospitalizations, hospitalisations, discharges, stays, episodes, presentations, surgeries, operations, procedures,
  pregnancies, cycles, notes, reports, posts, tweets, observations, instances, sessions, records, samples, data points
each_person: +per_person, each patient, each subject, each participant, each person, each individual
repeated_measures: >-
  repeated measure*, repeated observation*, longitudinal data, within subject*, within person, within patient,
  augment*, mixed effect*, estimating equation*, twins, siblings, bilateral
scored_again: >-
  +false_alarms, hourly, every hour, each hour, per hour, every minute, real time predict*, real time monitor*,
  continuous predict*, continuous monitor*, continuously predict*, continuously monitor*, continuous risk,
  early warning, sliding window*, rolling window*, moving window*, time window*, time step*, timestep*,
  dynamic predict*, daily predict*, next hour*, momentary,
  landmark*, alarm, alarms, alert, alerts, patient days, person months, person days, time series
recurring: each visit, every visit, each day, each time point, next day
forecasting: predict*, forecast*, risk, score, scores, scored, model, models, classif*
later_event: >-
  readmi*, recurrence, relapse*, incident, converters, conversion to, progressed, dropped out,
  attrition, post discharge, after discharge, long term outcome*, long term mortality, will develop, would develop,
  went on to, new onset
progression: progression
foreseeing: predict*, prognos*, risk, time to, outcome*, endpoint*, end point*, defined as, months, years
years_ahead: >-
  1 year, 2 year, 3 year, 5 year, 10 year, one year, two year, three year, five year, ten year, 6 month*, 12 month*,
  six month*, 3 month*, three month*, 90 day*, 180 day*, 30 day*, 28 day*, 2 years, 3 years, 5 years, 10 years
risk_of: risk, mortality, death, survival, outcome, outcomes, predict*, incidence
comparison_group: >-
  healthy, controls, volunteers, comparison group*, comparison subjects, normal subjects, normal group,
  cognitively normal, unaffected, non demented, disease free individuals, blood donors, case and control,
  control cases, control data*, control sample*, control cohort*, control set*, negative cases, non cases
with_and_without: with and without
judged_event: >-
  adjudicat*, composite outcome*, composite end*, cause of death, causes of death, cause specific, cancer specific,
  disease specific, free survival, cardiovascular death*, cardiovascular mortality, cardiac death*, suicid*
