# Finished comments that a reviewer can add to the letter, beyond those that the core checklist proposes.
# A text must be true whenever its heading is. {model} is the main model's name, or "the model".
#
# item    The core item that it finds fault with, which the letter then does not praise.
# cues    Any one suggests it. A sentence needs a term from each part between "&", and none from a part
#         after "-". Terms are lower-case words, and * ends a stem.
# in      The sections that are searched, in the order preferred.
# absent  Terms that cancel the cues, wherever the paper uses one.
# when    A state of the study that it needs: see comments/ready.py. Without cues, this alone suggests it.
# said    Terms that show a letter to have made the point already.
# weight  From 1 (the default) to 3, by how often the heading is true when it is suggested.

Validation:
  - id: single-split
    heading: Validation rests on one random split
    level: major
    text: >-
      The result of a single random split depends on who happened to fall in the test set, and the people held
      back are lost to model building. Please repeat the whole modelling procedure in bootstrap samples or in
      repeated cross-validation, and report that estimate for {model}.
    cues:
      - randomly, random & divid*, split*, assigned, allocated, partitioned, separated & training, derivation, development & validation, test, testing & -fold, folds, fivefold, tenfold, cross validation, times, repeated
    in: methods, abstract, results
    when: small-split
    said: single split, one split, random split
    weight: 3
  - id: sample-size-unjustified
    heading: The sample size is not justified
    level: minor
    item: enough-data
    text: >-
      I found no justification of the sample size. What counts is the number with the outcome, set against every
      predictor that was considered. Please show that it suffices both to build {model} and to test it with
      useful precision, for example by the criteria of Riley and colleagues.
    when: unjustified-size
    said: justify the sample size, justify its size
    weight: 3
  - id: apparent-beside-held-out
    heading: Results from the training data are offered as evidence
    level: minor
    text: >-
      Performance in the data to which a model was fitted is optimistic, and flatters it against scores that were
      not fitted to them. Please correct these figures for optimism, or label them as apparent, and rest the
      abstract and any comparison on held-out results.
    when: apparent-too
    said: as apparent, data used to fit
    weight: 2
  - id: validate-by-site
    heading: The sites could be used for validation
    level: minor
    text: >-
      The data come from more than one site, which allows a stricter test than pooling them. Please leave out
      each site in turn, fit the model to the others, and report its performance at the site left out.
    cues:
      - three sites, four sites, five sites, six sites, three centers, four centers, five centers, three centres, four centres, five centres, three hospitals, four hospitals, five hospitals, four locations, multicenter, multicentre, multi center, multi centre, multisite, four major & recruited, enrolled, collected, obtained, conducted, participants, patients
    in: methods, abstract
    absent: leave one site, leave one center, leave one centre, internal external, external validation, externally validated
    said: each site, leave one site
    weight: 2
  - id: refitted-in-validation
    heading: The model was refitted or recalibrated on the validation data
    level: major
    item: external-validation
    text: >-
      Once a model has been adjusted to the validation data, its performance there is no longer an independent
      test. Please lead with the results of the original model, applied unchanged, and present the adjusted
      version as an update that needs its own validation.
    cues:
      - recalibrated, refitted, refit, retrained, re trained, re estimated, fine tuned & validation cohort, validation set, validation data*, external
      - bias corrected & calibration & validation set, validation cohort, both sets, both cohorts
    said: recalibrated, refitted on
    weight: 2
  - id: outcome-differs-in-validation
    heading: The outcome may differ in the validation data
    level: major
    item: external-validation
    text: >-
      I am not sure that the outcome was defined and followed up in the same way in the development and
      validation data. If it was not, a change in performance cannot be put down to the model or the patients.
      Please set the two definitions side by side, and say how any difference affects the results.
    cues:
      - external validation, externally validated, validated externally, validation set, validation cohort & database, databases, registry
    in: abstract, methods
    when: external
    weight: 2
  - id: predictors-differ-in-validation
    heading: Predictors differ in the validation data
    level: major
    text: >-
      Some predictors were not available in the same form in the validation data, so what was tested is not
      quite the model that was developed. Please list each substitution or omission, and show its effect by
      making the same change in the development data.
    cues:
      - not available, unavailable, not recorded, not collected, proxy, substituted & validation cohort, validation set, validation data*, external cohort, external data*
    weight: 2
  - id: same-institution
    heading: The test cohort comes from the same institution
    level: minor
    item: external-validation
    text: >-
      A cohort from the same institution is likely to share its equipment, staff and habits of recording with
      the training data. It is a useful test, but says little about other centres. Please make this plain
      wherever the generalisability of {model} is discussed.
    cues:
      - same hospital, same institution, same center, same centre, single institut*, single center, single centre & validat*, test, testing, tested, generaliz*, generalis*
    said: another setting, another site, same institution
  - id: old-data
    heading: The data may no longer reflect practice
    level: minor
    text: >-
      Case mix, treatment and recording change over the years, and a model's calibration tends to drift with
      them. Please discuss what has changed since these data were collected and, if the data allow, show
      performance in the most recent period.
    cues:
      - 1990, 1991, 1992, 1993, 1994, 1995, 1996, 1997, 1998, 1999, 2000, 2001, 2002, 2003 & between, from & admitted, admissions, recruited, enrolled, collected, diagnosed, treated, patients & -criteria, version
    in: methods, abstract
    said: drift
  - id: batch-effects
    heading: Batch effects are not ruled out
    level: major
    item: confounders
    text: >-
      Measurements of this kind can vary with the batch, the site and the time in storage. If these differ
      between the outcome groups, a model can learn them in place of the biology. Please show how the groups
      were spread over batches, and whether performance holds in batches that were not used for training.
    cues:
      - sequencing run*, batches & samples, specimens, libraries
      - sequenced, microarray*, mass spectromet*, assayed, elisa & samples, specimens, libraries, plasma, serum, urine
    in: methods
    absent: batch effect*, batch correct*, combat
    said: batch, batches
  - id: image-shortcuts
    heading: The model may rely on incidental features of the images
    level: major
    text: >-
      Image models can learn from devices, markers, positioning or the type of scanner, where these go with the
      diagnosis. Please report performance by acquisition device, and in images with and without visible signs
      of treatment.
    cues:
      - radiographs, x rays, ct scans, photographs & trained, training, train & deep, dcnn, cnn, network, algorithm
    in: abstract, methods
    said: shortcut*
    weight: 2

Calibration and thresholds:
  - id: poor-calibration
    heading: Calibration is poor
    level: major
    item: calibration
    text: >-
      The predicted risks depart from those observed, which would mislead decisions however well the model
      ranks patients. Please state the direction and size of the error in the abstract, and say whether {model}
      needs recalibration before use.
    cues:
      - poor calibration, poorly calibrated, miscalibrat*, calibration was poor, suboptimal calibration
      - overestimat*, underestimat*, overpredict*, underpredict* & calibration, predicted risk*, predicted mortality, predicted probabilit*
    said: miscalibrat*, predictions are off, poor calibration
    weight: 3
  - id: hosmer-lemeshow
    heading: The Hosmer-Lemeshow test does not establish calibration
    level: minor
    item: calibration
    text: >-
      This test depends on the sample size and on the grouping, and says nothing of the size or direction of any
      error. A non-significant result is therefore not evidence of good calibration. Please base the claim on a
      calibration curve, with its slope and intercept.
    cues: [hosmer]
    said: hosmer
    weight: 3
  - id: calibration-in-the-large
    heading: Calibration in the large is not given
    level: minor
    item: calibration
    text: >-
      A model can have a calibration slope near 1 and still put everyone's risk too high or too low. Please give
      the calibration intercept, or the ratio of observed to expected events, with its confidence interval.
    cues: [calibration slope*, slope & calibration]
    absent: intercept*, in the large, observed to expected, o e ratio
    said: slope and intercept, in the large
    weight: 2
  - id: apparent-calibration
    heading: Calibration in the training data is not a test
    level: minor
    text: >-
      A regression model is calibrated almost by construction in the data to which it was fitted. Please do not
      offer this as evidence, and rest any claim of good calibration on held-out data or on a correction for
      optimism.
    cues:
      - calibration, calibrated & training set, training cohort, development set, development cohort, derivation cohort, primary cohort & good, well, excellent, slope & -bootstrap*, validation
    in: results, abstract
  - id: threshold-not-given
    heading: The threshold is not given
    level: minor
    text: >-
      I could not find the threshold at which a result counts as positive. Without it, the sensitivity and
      specificity cannot be reproduced or applied. Please give its value, and say how and on which data it was
      chosen.
    cues: ["sensitivity & specificity & model, algorithm, classifier, score & auc, auroc, area under"]
    in: results, abstract
    absent: threshold*, cutoff*, cut off*, cut point*, cutpoint*, operating point*
    said: threshold is not, cut off was chosen
    weight: 3
  - id: youden-threshold
    heading: The threshold has no clinical rationale
    level: minor
    text: >-
      A threshold that is chosen on statistical grounds, as by the Youden index, takes no account of the harm
      of a missed case against that of a false alarm. Please choose it from the clinical consequences, and give
      the results at a few plausible alternatives.
    cues:
      - youden* & threshold*, cutoff*, cut off*, cut point*, operating point* & -continuous, variables
      - maximiz*, maximis* & sensitivity & specificity & threshold*, cutoff*, cut off*
    said: youden*
    weight: 2
  - id: threshold-misses-target
    heading: The threshold misses its target in the test data
    level: major
    text: >-
      The threshold was set to reach a stated level of performance, but falls short of it in the test data.
      Users would get the lower figure. Please say so plainly, and base any claim about ruling the condition in
      or out on the performance achieved.
    cues:
      - threshold*, cutoff*, cut off* & achiev*, target*, fixed, yield* & 95 sensitivity, 90 sensitivity, sensitivity of 95, sensitivity of 90, 95 specificity, 90 specificity
    weight: 2
  - id: rule-out
    heading: The model misses too many cases to rule the condition out
    level: major
    item: conclusions-supported
    text: >-
      When a condition is uncommon, the negative predictive value is high for almost any test, so a claim to rule
      it out rests on the sensitivity. Please give the number and kind of cases that would be missed, and say
      why that would be acceptable, or withdraw the claim.
    cues: ["rule out, ruling out, rules out & model, score, algorithm, test, npv, sensitivity, tool & -cannot, not"]
    in: abstract, discussion, results
    said: rule out
    weight: 2
  - id: risk-groups
    heading: The risk groups were drawn from the data
    level: minor
    text: >-
      Groups that are cut at quantiles or at the best-separating values need not correspond to any decision, and
      their boundaries will move in another sample. Please give the absolute risk in each group with its
      confidence interval, and say what would be done differently for each.
    cues:
      - high risk & low risk & median, tertile*, quartile*, x tile, optimal cut* & divided, stratified, classified, split, categorized, categorised
    weight: 2

Measures of performance:
  - id: accuracy-rare-outcome
    heading: Accuracy misleads when the outcome is uncommon
    level: minor
    item: imbalance-handled
    text: >-
      With an uncommon outcome, calling everyone negative is already highly accurate. Please give that figure
      beside the model's, and lead with sensitivity and positive predictive value.
    when: accuracy-of-rare-outcome
    said: base rate
    weight: 2
  - id: sd-over-folds
    heading: The spread over folds is not a confidence interval
    level: minor
    item: intervals
    text: >-
      Folds and repeated splits share their data, so the variation between them does not measure the uncertainty
      of the estimate, and tests that treat them as independent are unreliable. Please label it as a spread, and
      give intervals that reflect the number of people, for example by bootstrapping the whole procedure.
    cues:
      - standard deviation*, sd, standard error* & folds, repetitions, runs, splits, iterations & auc, auroc, accuracy, performance
    said: over folds
    weight: 2
  - id: predictive-values
    heading: Predictive values are needed at a realistic prevalence
    level: minor
    text: >-
      Sensitivity and specificity do not tell a clinician how likely a positive result is to be right. Please
      give the positive and negative predictive values at the prevalence of the intended setting, or the true and
      false positives to be expected in 1,000 people.
    cues: [sensitivity & specificity]
    in: abstract, results
    absent: ppv*, predictive value*, precision
    said: predictive value*, ppv
    weight: 2
  - id: reclassification
    heading: NRI and IDI are weak evidence of added value
    level: minor
    text: >-
      Reclassification indices can favour a model through miscalibration alone, and their size has no direct
      clinical meaning. Please rest the claim of added value on the change in discrimination and in net benefit.
      If the NRI is used, give it separately for people with and without the outcome, at justified thresholds.
    cues: ["net reclassification, integrated discrimination, nri, idi"]
    said: nri, reclassification
    weight: 3
  - id: decision-curve-misread
    heading: The decision curve is over-interpreted
    level: minor
    item: clinical-benefit
    text: >-
      A decision curve shows the net benefit of a particular action at thresholds that reflect clinical
      preferences. It does not identify a best threshold, or show that patients' outcomes improve. Please name
      the action and a reasonable range of thresholds, and confine the interpretation to that range.
    cues:
      - decision curve*, dca & prognoses, better prognosis, accurately, sufficient, optimal, better outcomes, improve*
      - decision curve*, dca & showed, indicated, revealed, confirmed & clinical usefulness, clinically useful, clinical utility, clinical value, clinical use
    in: results, discussion, abstract
    said: over interpret*
    weight: 2
  - id: correlation-only
    heading: Correlation does not show agreement
    level: major
    text: >-
      Predictions can correlate well with the observed values and still be far from them. Please judge {model}
      by its errors in the outcome's own units, set against those of predicting the mean for everyone, and by a
      plot of observed against predicted values.
    cues: ["correlat* & predicted & observed, actual, measured, true"]
    absent: bland altman, mean absolute, root mean, rmse
    said: own units
    weight: 2
  - id: averaged-classes
    heading: Averages hide the performance for each class
    level: minor
    text: >-
      A score that is averaged over classes can conceal a class that is often missed. Please give the full
      confusion matrix, and each class's sensitivity and predictive value with its number of cases.
    cues: ["macro averag*, micro averag*, macro f1, weighted f1, weighted averag* & class, classes, f1, auc, precision"]
    said: each class
  - id: error-analysis
    heading: The errors are not described
    level: minor
    text: >-
      Whether a given error rate is acceptable depends on which cases are missed. Please describe the false
      negatives and false positives, including their severity and any features that they share.
  - id: rebalanced-risks
    heading: Rebalancing distorts the predicted risks
    level: minor
    item: imbalance-handled
    text: >-
      A model that is trained on artificially balanced classes overestimates the risk of the rarer outcome,
      unless it is corrected afterwards. Please compare it with a model trained on the data as they are, and
      check the calibration of both at the natural prevalence.
    cues: ["smote, oversampl*, undersampl*, over sampl*, under sampl*, adasyn & imbalanc*, balanc*, minority, majority"]
    in: methods, results
    said: recalibrate the model
    weight: 2

Comparisons:
  - id: comparator-not-refitted
    heading: The comparison favours the model that was fitted to these data
    level: major
    item: simple-baseline
    text: >-
      The new model was fitted to this population, whereas the existing scores were developed elsewhere, so some
      advantage is to be expected for that reason alone. Please rest the comparison on data that are new to all
      of them, or refit the existing scores' predictors to the same training data.
    cues:
      - sofa, apache, saps, sapsii, qsofa, news, mews, lace, framingham, curb, grace, timi, existing scor*, traditional scor*, conventional scor* & outperform*, better than, superior, higher than, compared with, compared to
    in: abstract, results, discussion
    when: internal
    weight: 2
  - id: weak-comparator
    heading: The comparator is too weak
    level: major
    item: simple-baseline
    text: >-
      The comparator does not use all that a clinician would already know, so beating it says little about added
      value. Please compare {model} with a regression on the routinely available predictors, fitted with the
      same care, and show what is gained by adding the model to them.
    cues:
      - outperform*, superior to, better than & alone
      - outperform* & finding, findings, criteria, sign, signs
    in: abstract, results
    said: strongest simple alternative
    weight: 2
  - id: comparator-other-people
    heading: The models are compared on different people
    level: major
    item: simple-baseline
    text: >-
      Performance depends heavily on the sample, so results from different people or different studies cannot
      show that one method is better. Please compare the methods on the same people, or remove the claim.
    cues: ["outperform*, higher than, better than, superior to & previous studies, previously reported, previously published, state of the art, prior studies"]
    said: on the same people
  - id: unequal-specificity
    heading: Sensitivities are compared at different specificities
    level: major
    item: simple-baseline
    text: >-
      Any test can be made more sensitive by accepting more false positives, so this comparison does not show
      which is better. Please lead with a comparison at matched specificity, and give the specificity beside
      every sensitivity, including in the abstract.
    cues:
      - lower specificity, specificity was lower, reduced specificity, decreased specificity, loss of specificity, decrease in specificity, expense of specificity & sensitiv* & compared, than, versus
      - more sensitive than, higher sensitivity than, improved sensitivity, increased sensitivity & compared, than, alone
    said: matched specificity, same specificity
    weight: 3
  - id: not-equivalence
    heading: A non-significant difference is read as equivalence
    level: major
    item: conclusions-supported
    text: >-
      Failing to find a difference does not show that there is none. Please give the difference with its
      confidence interval, and claim comparable performance only if that interval excludes a margin that would
      matter clinically.
    cues:
      - comparable, on par, equivalent, similar performance & physicians, radiologists, clinicians, experts, specialists, dermatologists, orthopedic*, pathologists & performance, performed, accuracy, sensitivity, results
      - comparable performance, comparable discriminat*, equivalent performance, comparable auc*, performed as well as
    absent: non inferiority margin, noninferiority margin, equivalence margin
    said: equivalence
    weight: 3
  - id: reader-study
    heading: The reader study is unlike practice
    level: major
    item: simple-baseline
    text: >-
      The conditions under which the clinicians were tested differ from those of their daily work, which may
      understate their performance. Please set out the differences in case mix, clinical information and viewing
      conditions, and limit the comparison with clinicians to match.
    cues:
      - physicians, radiologists, readers, dermatologists, clinicians, pathologists & web based, without clinical, without any clinical, reader study, observer study, questionnaire & images, image, radiographs, cases, read, test, compar*
      - physicians, radiologists, readers, dermatologists, pathologists & compared, comparison & performance, accuracy & -training, train
    in: methods, results, abstract
    said: reader study
    weight: 3
  - id: reader-variation
    heading: Variation between readers is not allowed for
    level: minor
    text: >-
      A conclusion about clinicians in general has to allow for the sampling of readers as well as of cases.
      Please use a multi-reader, multi-case analysis, or confine the conclusion to these readers.
    cues: ["mcnemar* & physician*, radiologist*, reader*, clinician*"]
    absent: mrmc, multi reader, multireader
    said: multi reader, mrmc
    weight: 2
  - id: assisted-reading
    heading: The model was not tested as an aid to clinicians
    level: minor
    text: >-
      The model is proposed as an aid, but its accuracy alone does not show that clinicians do better with it.
      Please compare their decisions with and without it, or say that this remains to be shown.
    cues: ["assist, aid, help, support & physicians, radiologists, pathologists, dermatologists & diagnos*, misdiagnos*, reading, interpret*"]
    in: abstract, discussion
  - id: many-comparisons
    heading: Many comparisons, with no primary one
    level: minor
    text: >-
      With this many analyses, some will look favourable by chance. Please say which outcome, model and
      comparison were primary, and whether that was decided beforehand. The others should be labelled as
      exploratory, or adjusted for their number.
    when: many-results
    said: multiplicity, multiple comparisons, false discovery
  - id: within-group-tests
    heading: Significance in one group is contrasted with its absence in another
    level: minor
    text: >-
      A result that is significant in one group and not in another does not show that the groups differ. Please
      test the difference between them directly, and give its confidence interval.
    cues: ["but not in, but not among, but not for & significant* & responders, nonresponders, women, men, group, subjects, patients"]
    in: results, abstract

Predictors and modelling:
  - id: race-as-predictor
    heading: Race or ethnicity is used as a predictor
    level: major
    text: >-
      Race and ethnicity may stand in for differences in access and care, and a model that uses them can carry
      those differences into decisions. Please justify this choice, say how the categories were recorded, and
      report performance in each group with and without this predictor.
    cues:
      - race, ethnicity & final model, risk factors, predictors, score, nomogram, independent* & included, including, selected, identified, consisted, comprised, assigned, were & -adjust*, subgroup*, stratified
    in: results, abstract, methods
    said: race, ethnicity
    weight: 3
  - id: points-from-ratios
    heading: Points are derived from odds or hazard ratios
    level: minor
    text: >-
      Such ratios multiply, whereas points are added, so a score that is built from them weights its predictors
      wrongly. Please derive the points from the regression coefficients, and show how much performance is lost
      against the full model.
    cues: ["odds ratio*, hazard ratio* & rounded, rounding, assigned, allocated & points, point, score, scores, integer*"]
    in: methods, results
    said: from odds ratios
    weight: 3
  - id: linear-effects
    heading: Continuous predictors are assumed to act linearly
    level: minor
    text: >-
      Risk often rises unevenly with a measurement, or at both of its extremes, and a straight line would miss
      that. Please examine the shape of the main continuous predictors' effects, for example with restricted
      cubic splines.
  - id: crude-and-adjusted
    heading: Crude and adjusted effects are not told apart
    level: minor
    text: >-
      I could not tell which estimates come from one predictor at a time and which from the multivariable model.
      Please label each, say what it is adjusted for, and check that every estimate, interval and p-value in a
      row comes from the same model.
  - id: predictors-disagree
    heading: The text and tables disagree on the final predictors
    level: major
    item: predictors-counted
    text: >-
      The predictors of the final model are not the same throughout the manuscript, so I could not tell which
      model the results describe. Please give one definitive list, and account for each predictor that was added
      or removed on the way to it.
  - id: selected-by-hand
    heading: Predictors were added or removed by hand
    level: minor
    item: selection-method
    text: >-
      Clinical judgement is a good way to choose predictors beforehand, but changes made after seeing the results
      are hard to repeat or to validate. Please say which predictors were added or removed, why, and at what
      stage.
    cues:
      - clinical experience, clinical significance, clinical practice, clinical relevance, clinical judg* & variables, predictors, factors & removed, deleted, added, eliminated, excluded, adjusted, combined with
    in: methods, results, discussion
    weight: 2
  - id: treatment-paradox
    heading: Treatment during follow-up is not taken into account
    level: major
    text: >-
      People who look ill are treated, and treatment changes their outcome. A low predicted risk may therefore
      mean low risk because of treatment, and be no reason to withhold it. Please describe the treatment given
      after the moment of prediction, and say under what care the predicted risks apply.
    cues: ["vasopressor*, mechanical ventilation, renal replacement, chemotherapy, statin* & predictors, nomogram, risk factors, final model"]
    in: abstract, results
    said: treatment paradox
  - id: dichotomised-outcome
    heading: A continuous outcome was dichotomised
    level: minor
    text: >-
      Cutting a continuous outcome in two loses information, and treats near-identical people on either side of
      the cut as different. Please justify the cut-off, and show whether the findings hold for the outcome on its
      original scale.
    cues:
      - dichotomi*, binariz*, binaris*, median split & outcome, outcomes, score, scores, response
      - response, responders, remission & defined as & decrease, reduction, improvement & score, points, scale, cdai, baseline
    in: methods, abstract, results
    said: dichotomi*
  - id: composite-outcome
    heading: The outcome combines events of unequal importance
    level: minor
    text: >-
      Performance for a composite can be driven by its commonest part, which may not be the one that matters
      most. Please give the number of each kind of event, and the performance for each.
    cues: ["composite outcome*, composite endpoint*, composite end point*, composite of"]
    in: methods, abstract
    said: composite
    weight: 2
  - id: sampled-after-diagnosis
    heading: Samples were taken after the diagnostic procedure
    level: major
    text: >-
      At least some samples were taken after the procedure that established the diagnosis. The procedure, or
      what followed it, may have changed what was measured. Please give the timing for each outcome group, and
      repeat the analysis in any samples that were taken beforehand.
    cues:
      - after colonoscopy, after the colonoscopy, after biopsy, after the biopsy, after endoscopy, after diagnosis, following colonoscopy, post colonoscopy & collected, obtained, drawn, provided & sample*, stool, blood, specimen*, urine
    in: methods, discussion
    said: after the reference test
    weight: 3

Interpretation:
  - id: importance-as-mechanism
    heading: Importance in the model is read as mechanism
    level: minor
    item: conclusions-supported
    text: >-
      Measures of importance describe what the model uses, and can change greatly with correlated predictors or
      another sample. They do not show what causes the outcome. Please show how stable the ranking is across
      resamples, and present any mechanism as a hypothesis.
    cues:
      - shap, shapley, feature importance, variable importance, most important features, most important predictors & mechanis*, pathophysiolog*, etiolog*, aetiolog*, driver*, modifiable, intervention*
    said: read causes, mechanis*
    weight: 2
  - id: saliency
    heading: The saliency maps are not validated
    level: minor
    text: >-
      Saliency maps can look convincing even when they do not reflect how a model decides, and examples alone
      cannot show how often they are right. Please assess them in a random sample that includes errors, for
      example against experts' markings, or present them as illustrations only.
    cues:
      - saliency, grad cam, gradcam, class activation, attention map*
      - heatmap*, heat map* & localiz*, localis*, highlight* & image, images
    in: abstract, results, discussion, methods
    said: saliency, heatmap*
    weight: 3
  - id: prognostic-or-predictive
    heading: Prognosis is not told apart from response to treatment
    level: major
    item: conclusions-supported
    text: >-
      A model that predicts the outcome among treated people may only pick out those who would have done well
      anyway. To guide the choice of treatment, it must predict a difference between treatments. Please test its
      interaction with treatment against a control group, or describe it as prognostic.
    cues:
      - predict* & treatment response, response to treatment, response to therapy, therapeutic response
      - predict*, biomarker* & respond to, response to, responders & treatment, therapy, therapies, drug, chemotherapy
    in: abstract, discussion
    said: prognostic
    weight: 3
  - id: subgroup-gap
    heading: A gap between subgroups needs more prominence
    level: major
    item: subgroups
    text: >-
      The model appears to perform less well in some groups of patients, which matters to anyone who would use
      it. Please report this in the abstract, with the difference and its confidence interval, and discuss what
      it means for those patients.
    cues:
      - specificity, sensitivity, auc, auroc, performance, performed & women, females, female, men, males, older, younger, black, age group* & lower, higher, worse, poorer, better, differ* & -no, not, similar
    in: results, discussion
    said: gap between
    weight: 3
  - id: small-subgroups
    heading: The subgroups are too small to judge
    level: minor
    item: subgroups
    text: >-
      Estimates from a few cases are too imprecise to show either that performance differs between subgroups or
      that it is the same. Please make sure that each comes with its number of cases and a confidence interval,
      and word the comparison accordingly.
    cues: ["subgroup analys*, across subgroups, by subgroup* & performance, auc, auroc, sensitivity"]
    in: results, methods
    said: main subgroups, relevant subgroup
  - id: projected-benefit
    heading: The projected benefits are speculative
    level: minor
    item: conclusions-supported
    text: >-
      The projected gains assume that performance in this sample would carry over to practice, and that the
      results would be acted on. Please state the assumptions, give the harms beside the benefits with their
      uncertainty, and present the figures as illustrative.
    cues:
      - extrapolat* & population, million, screening, nationwide
      - would detect, would prevent, would avoid, would save & million, thousand
      - cost saving*, reduce cost*, reduce unnecessary, reducing unnecessary, reduction in, avoid unnecessary & could, would, potential* & echo*, biopsies, tests, testing, referrals, costs, cost, imaging
    in: abstract, results, discussion
    weight: 2

Reporting:
  - id: participants-by-set
    heading: The participants are not described for each data set
    level: minor
    text: >-
      Readers need to see how alike the development and test samples are, and how they compare with their own
      patients. Please add a table of the main characteristics and the number with the outcome in each.
  - id: methods-elsewhere
    heading: Essential methods are left to another paper
    level: minor
    text: >-
      Readers should be able to judge this study without looking up another. Please summarise the methods that
      are only cited, here or in a supplement, and say how far the participants overlap with those of the earlier
      report.
    cues:
      - previously described, described previously, described elsewhere, reported elsewhere, previously published, previous work, prior work & cohort, population, participants, criteria, recruit*, study design
    in: methods
    weight: 2
  - id: blinding-unclear
    heading: Blinding is not described
    level: minor
    item: reference-blind
    text: >-
      An assessor who knows one result tends to agree with it. Please say whether the outcome was established
      without knowledge of the predictors, and the predictors measured without knowledge of the outcome.
    cues: ["reference standard, gold standard, ground truth, adjudicat*, annotated by, chart review"]
    in: methods
    absent: blind*, masked, unaware
    said: blind
    weight: 2
  - id: abstract-disagrees
    heading: The abstract and the main text disagree
    level: minor
    text: >-
      Some statements in the abstract do not match the main text. Since many will read only the abstract, please
      check each of its numbers and claims against the results and tables.
  - id: no-protocol
    heading: No protocol or registration is cited
    level: minor
    text: >-
      I could not tell which analyses were planned and which followed from seeing the data. Please cite any
      protocol or registration and describe departures from it, or state that there was none.
  - id: reporting-guideline
    heading: No reporting guideline is cited
    level: minor
    text: >-
      Please follow the guideline that fits the study (TRIPOD+AI for a prediction model, STARD for diagnostic
      accuracy, or CLAIM for imaging). A completed checklist with page numbers would help readers to find what
      they need.
  - id: ethics
    heading: Ethical approval is unclear
    level: minor
    text: >-
      I could not find a clear account of ethical approval and consent. Please name the body that approved or
      exempted the study, and say whether consent was obtained or waived.
  - id: competing-interests
    heading: The funder's role or competing interests are unclear
    level: minor
    text: >-
      Readers need to know who stands to gain from the model. Please state the role of any funder in the design,
      analysis and reporting, and any patents or commercial interests in the model or its inputs.
    cues: ["employee*, shareholder*, stockholder*, patents, patent application*, sponsored by & -no, not"]
    in: back, methods
  - id: language
    heading: The language needs editing
    level: minor
    text: >-
      In places the wording made it hard for me to be sure what was done. Please have the manuscript edited for
      clarity, and use one term for each thing throughout.
