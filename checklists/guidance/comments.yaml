# Finished comments that a reviewer can add to the letter, beyond those that the core checklist proposes.
# Whenever a heading is true, every sentence under it must be, and it must not ask for what such authors have
# often done. So each makes one point. {model} is the main model's name, or "the model".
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
      The result of a single random split depends on who happened to fall in the test set. Please repeat the
      whole modelling procedure, including its test, in bootstrap samples or in repeated splits, and report
      that estimate for {model}.
    cues:
      - randomly, random & divid*, split*, assigned, allocated, partitioned, separated & training, derivation, development & validation, test, testing & -fold, folds, fivefold, tenfold, cross validation, times, repeated
    in: methods, abstract, results
    when: small-split
    said: single split, one split, random split
    weight: 3
    absent: repeated cross validation, nested cross validation, repeated trials, repetitions, repeats, random splits, shuffles
  - id: sample-size-unjustified
    heading: The sample size is not justified
    level: minor
    item: enough-data
    text: >-
      I found no justification of the sample size. Please show that the data suffice for the study's aims, for
      example by the criteria of Riley and colleagues for building or testing a model.
    when: unjustified-size
    said: justify the sample size, justify its size
    weight: 3
  - id: apparent-beside-held-out
    heading: Results from the training data are offered as evidence
    level: minor
    text: >-
      Discrimination and calibration look better in the data to which a model was fitted than they will in new
      patients. Please rest the abstract, the conclusions and any comparison on results that are held out or
      corrected for optimism.
    when: apparent-too
    said: as apparent, in which the model was developed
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
    absent: leave one site, leave one center, leave one centre, internal external, external validation, externally validated, held out sites, held out practices
    said: each site, leave one site
    weight: 2
  - id: refitted-in-validation
    heading: The model was refitted or recalibrated on the validation data
    level: major
    item: external-validation
    text: >-
      Once a model has been adjusted to the validation data, its performance there is no longer an independent
      test of the original. Please rest any claim of validation on the original model, applied
      unchanged, and treat the adjusted version as a new one.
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
      quite the model that was developed. Please show how much this matters, for example by making the same
      changes in the development data.
    cues:
      - not available, unavailable, not recorded, not collected, proxy, substituted & validation cohort, validation set, validation data*, external cohort, external data*
    weight: 2
  - id: same-institution
    heading: A test cohort comes from the same institution
    level: minor
    text: >-
      A cohort from the institution that supplied the training data is likely to share its staff and habits of
      practice. It is a useful test, but not one of performance at other centres. Please do not count that
      cohort as evidence that {model} carries over to them.
    cues:
      - same hospital, same institution, same center, same centre, single institut*, single center, single centre & validat*, test, testing, tested, generaliz*, generalis*
    said: another setting, another site, same institution
  - id: small-external-sample
    heading: The external sample is too small
    level: major
    item: enough-test-data
    text: >-
      The external test is welcome, but it has too few people or events to show how well performance holds up.
      Please enlarge it if possible, or describe it as preliminary wherever its result is cited.
    when: small-external
    said: external sample
    weight: 3
  - id: deployment-unverified
    heading: The results in practice have no reference standard
    level: major
    item: conclusions-supported
    text: >-
      Where the model was run in practice, its results were not checked against the reference standard. That
      shows how often it gives each result, but not how often it is right. Please verify a sample of both
      positive and negative results, or claim only feasibility from this part of the study.
    cues:
      - deployed, implemented, integrated, deployment, implementation & real world, routine care, routine practice, clinical workflow & we, was, were & -future, could, would, should, may
    in: abstract, results
    said: only feasibility
    weight: 2
  - id: collected-unlike-practice
    heading: Specimens or images were not collected as in practice
    level: major
    text: >-
      The material in this study was not obtained or handled as it would be in routine use, and performance
      may depend on the difference. Please test {model} on material that is collected in the intended way, or
      limit the conclusions to the conditions studied.
    cues:
      - spiked, simulated, reconstituted, thawed, archived, banked & specimens, samples, aliquots, stool, serum, plasma, slides & -bootstrap*, data, dataset*
    in: methods
    said: routine use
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
      between the outcome groups, a model can learn them in place of the biology. Please show that they do not
      account for the result, for example by testing on batches that were not used for training.
    cues:
      - sequencing run*, batches & samples, specimens, libraries
      - sequenced, microarray*, mass spectromet*, assayed, elisa & samples, specimens, libraries, plasma, serum, urine
      - sequenced, sequencing & 16s, amplicon*, shotgun, illumina, rna
    in: methods
    absent: batch effect*, batch correct*, combat
    said: batch, batches
    weight: 2
  - id: image-shortcuts
    heading: The model may rely on incidental features of the images
    level: major
    text: >-
      Image models can learn from devices, markers, positioning or the type of scanner, where these go with
      the diagnosis. Please show that performance holds among images that are alike in such features.
    cues:
      - radiographs, x rays, ct scans, photographs & trained, training, train & deep, dcnn, cnn, network, algorithm & -previous*, backbone, pretrained, pre trained, detect*, segment*, localiz*, localis*, landmark*
    in: abstract, methods
    said: shortcut*
    weight: 1

Calibration and thresholds:
  - id: poor-calibration
    heading: Calibration is poor
    level: major
    item: calibration
    text: >-
      The predicted risks depart from those observed, which can mislead decisions however well the model ranks
      patients. Please make sure that the abstract and conclusions reflect this, and say what should be done
      about it before {model} is used.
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
      This test depends on the sample size and on the grouping, and says nothing of the size or direction of
      any error. A non-significant result is therefore not evidence of good calibration. Please drop the test,
      and let the calibration curve, slope and intercept support any such claim.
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
  - id: threshold-not-given
    heading: The threshold is not given
    level: minor
    text: >-
      I could not find the threshold at which a result counts as positive, without which others cannot apply
      {model} as it was tested. Please give its value.
    cues: ["sensitivity & specificity & model, algorithm, classifier, score & auc, auroc, area under"]
    in: results, abstract
    absent: threshold*, cutoff*, cut off*, cut point*, cutpoint*, operating point*
    said: threshold is not, cut off was chosen
    weight: 3
  - id: auc-only
    heading: Only an AUC is given, with no operating point
    level: major
    text: >-
      An AUC does not say how many cases would be missed, or how many false alarms raised, when {model} is
      used. Please give the sensitivity and specificity, with counts and confidence intervals, at a threshold
      that suits the intended use.
    cues:
      - auc, aucs, auroc, area under & achieved, was, were, yielded
    in: abstract, results
    absent: specificity, specificities, ppv, predictive value*, precision, false positive*, net benefit
    when: no-operating-point
    said: sensitivity and specificity
    weight: 3
  - id: youden-threshold
    heading: The threshold has no clinical rationale
    level: minor
    text: >-
      A threshold that is chosen without regard to its consequences may not suit practice, where a missed case
      and a false alarm seldom matter equally. Please justify it by those consequences, or choose one that
      reflects them.
    cues:
      - youden* & threshold*, cutoff*, cut off*, cut point*, operating point* & -continuous, variables
      - maximiz*, maximis* & sensitivity & specificity & threshold*, cutoff*, cut off*
    said: youden*
    weight: 2
  - id: threshold-misses-target
    heading: The threshold misses its target in the test data
    level: major
    text: >-
      A threshold that was set to reach a stated level of performance falls short of it in the test data.
      Please base any claim about its use on the performance achieved there, and not on the target.
    cues:
      - threshold*, cutoff*, cut off* & achiev*, target*, fixed, yield* & 95 sensitivity, 90 sensitivity, sensitivity of 95, sensitivity of 90, 95 specificity, 90 specificity
    weight: 2
  - id: rule-out
    heading: The model misses too many cases to rule the condition out
    level: major
    item: conclusions-supported
    text: >-
      A claim to rule a condition out rests on how many cases are missed, which a high negative predictive
      value can conceal. Please say why the missed cases would be acceptable, or withdraw the claim.
    cues: ["rule out, ruling out, rules out & model, score, algorithm, test, npv, sensitivity, tool & -cannot, not"]
    in: abstract, discussion, results
    said: rule out
    weight: 2
  - id: risk-groups
    heading: The risk groups were drawn from the data
    level: minor
    text: >-
      Groups whose boundaries come from the data need not correspond to any decision, and the boundaries will
      move in another sample. Please justify them by what would be done differently for each group, or present
      them as illustrative.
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
      beside the model's accuracy, and do not rest the conclusions on accuracy.
    when: accuracy-of-rare-outcome
    said: base rate
    weight: 2
  - id: sd-over-folds
    heading: The spread over folds is not a confidence interval
    level: minor
    item: intervals
    text: >-
      Folds and repeated splits share their data, so the variation between them does not measure the
      uncertainty of the estimate. Please rest any statement about precision on intervals that reflect the
      number of people.
    cues:
      - standard deviation*, sd, standard error* & folds, repetitions, runs, splits, iterations & auc, auroc, accuracy, performance
    said: over folds
    weight: 2
  - id: tests-over-folds
    heading: The tests treat repeated runs as independent
    level: major
    text: >-
      Folds and repeated runs reuse the same people, so a test that treats them as independent gives p-values
      that are too small. Please use a method that allows for this, such as the corrected resampled t-test, or
      a paired comparison on held-out people.
    cues:
      - wilcoxon, t test*, mann whitney, rank sum, signed rank & folds, runs, repetitions, repeats, trials, splits, cross validation, cv & -corrected
    said: corrected resampled
    weight: 3
  - id: units-per-person
    heading: Intervals and tests ignore several units per person
    level: minor
    item: intervals
    text: >-
      Several observations from one person are not independent, so intervals and tests that treat them as such
      are likely to overstate the precision. Please allow for this, for example by bootstrapping people, or
      repeat the analysis with one observation each.
    when: several-per-person
    said: repeated records
    weight: 2
  - id: predictive-values
    heading: Predictive values are needed at a realistic prevalence
    level: minor
    text: >-
      A clinician needs to know how likely a result is to be right, and that depends on the prevalence. Please
      give the positive and negative predictive values to be expected in the intended setting.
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
      clinical meaning. Please do not rest the claim of added value on them. The change in net benefit is a
      better guide.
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
      Predictions can correlate well with the observed values and still be far from them. Please rest any
      claim about the accuracy of {model} on its errors in the outcome's own units, and not on the
      correlation.
    cues: ["correlat* & predicted & observed, actual, measured, true"]
    absent: bland altman, mean absolute, root mean, rmse
    said: own units
    weight: 2
  - id: agreement-tolerance
    heading: Agreement is not judged against a clinical tolerance
    level: major
    text: >-
      Two methods can agree on average and still differ too much in the individual patient. Please say how
      large a difference would be clinically acceptable, and whether the limits of agreement fall within it.
    cues:
      - bland altman, limits of agreement
    absent: clinically acceptable, acceptable difference, acceptable limit*, least significant change, allowable error
    said: limits of agreement
    weight: 3
  - id: averaged-classes
    heading: Averages hide the performance for each class
    level: minor
    text: >-
      A score that is averaged over classes can conceal a class that is often missed. Please give each class's
      sensitivity and predictive value, with its number of cases.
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
      unless it is corrected afterwards. Please correct the predicted risks to the natural prevalence, or show
      that they are well calibrated there.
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
      The new model was fitted to this population and its comparator was not, so some advantage is to be
      expected for that reason alone. Please rest the comparison on a population that is new to both, or refit
      the comparator to the same training data.
    cues:
      - sofa, apache, saps, sapsii, qsofa, news, mews, lace, framingham, curb, grace, timi, existing scor*, traditional scor*, conventional scor* & outperform*, better than, superior, higher than, compared with, compared to & model, models, nomogram, algorithm, performance, auc, auroc, discriminat*
    in: abstract, results, discussion
    when: internal
    weight: 2
  - id: weak-comparator
    heading: The comparator is too weak
    level: major
    item: simple-baseline
    text: >-
      Beating a weak comparator says little about what {model} would add in practice. Please compare it with
      the strongest alternative that a clinician could use, on the same people.
    cues:
      - outperform*, superior to, better than & alone
      - outperform* & finding, findings, criteria, sign, signs
    in: abstract, results
    said: strongest simple alternative
    weight: 2
  - id: comparators-undertuned
    heading: The comparators were not tuned with equal care
    level: major
    item: simple-baseline
    text: >-
      A method can come out ahead merely because more effort went into its settings. Please give the
      comparators a similar search, on the same data, or qualify the comparison.
    cues:
      - default parameters, default settings, default hyperparameters, default values & compar*, baseline*, other models, other methods, benchmark*
    in: methods, results
    said: similar search
    weight: 2
  - id: no-usual-care-comparison
    heading: There is no comparison with clinicians or the existing rule
    level: major
    text: >-
      Readers need to know whether {model} improves on the way that this judgement is made now. Please compare
      it with that practice on the same people, or say that an advantage remains to be shown.
  - id: added-value
    heading: The added value of the new marker is not tested
    level: major
    item: simple-baseline
    text: >-
      A marker can be associated with the outcome and still add nothing to what is already known about the
      patient. Please compare a model of the established predictors with and without it, and give the change
      in performance with its confidence interval.
    cues:
      - independent predictor, independent risk factor, independent prognostic, independently associated & level, levels, marker*, biomarker*, ratio, serum, plasma
    in: abstract, discussion
    absent: incremental, added value, likelihood ratio test, reclassification
    said: with and without it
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
      A test can be made more sensitive by accepting more false positives, so a difference in sensitivity
      alone does not show which is better. Please let a comparison at matched specificity carry any such claim,
      in the abstract too.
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
      Failing to find a difference does not show that there is none. Please claim comparable performance only
      if the confidence interval of the difference excludes a margin that would matter clinically.
    cues:
      - comparable, on par, equivalent, similar performance & physicians, radiologists, clinicians, experts, specialists, dermatologists, orthopedic*, pathologists & performance, performed, accuracy, sensitivity, results
      - comparable performance, comparable discriminat*, equivalent performance, comparable auc*, performed as well as, performed equally, equally predictive, equally accurate, equally well, equally effective, as accurate as, as predictive as
      - no significant difference, not a significant difference, not significantly different, did not differ significantly & auc, aucs, auroc, roc curves & models, methods, tests & -training, subgroup*
    absent: non inferiority margin, noninferiority margin, equivalence margin
    said: equivalence
    weight: 3
  - id: reader-study
    heading: The reader study is unlike practice
    level: major
    item: simple-baseline
    text: >-
      The conditions under which the clinicians were tested differ from those of their daily work, so their
      performance here may not be what it is in practice. Please limit the comparison with clinicians to these
      conditions, in the abstract as well as the discussion.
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
      With this many analyses, some may look favourable by chance. Please say which comparison, if any, was
      chosen as primary beforehand, and treat the others as exploratory unless their number is allowed for.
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
      those differences into decisions. Please show how leaving this predictor out changes the predictions for
      each group, and weigh the choice in that light.
    cues:
      - race, ethnicity & final model, risk factors, predictors, score, nomogram, independent* & included, including, selected, identified, consisted, comprised, assigned, were & -adjust*, subgroup*, stratified
    in: results, abstract, methods
    said: race, ethnicity
    weight: 3
  - id: points-from-ratios
    heading: Points are derived from odds or hazard ratios
    level: minor
    text: >-
      Such ratios multiply, whereas points are added, so a score that is built from them weights its
      predictors wrongly. Please derive the points from the regression coefficients.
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
  - id: model-unspecified
    heading: The multivariable model is not specified
    level: major
    item: predictors-counted
    text: >-
      I could not tell exactly what the multivariable model contains. Please list its terms and their coding
      in one place, and make clear which of the reported results come from it.
  - id: predictor-units
    heading: The unit or direction of a predictor is unclear
    level: minor
    text: >-
      An effect cannot be interpreted or applied without knowing what counts as an increase in the predictor,
      and by how much. Please make sure that the units, reference categories and directions of change are stated,
      and that they agree throughout.
  - id: predictors-disagree
    heading: The text and tables disagree on the final predictors
    level: major
    item: predictors-counted
    text: >-
      The predictors of the final model are not the same throughout the manuscript, so I could not tell which
      model the results describe. Please give one definitive list, and make the text and tables agree with it.
  - id: selected-by-hand
    heading: Predictors were added or removed by hand
    level: minor
    item: selection-method
    text: >-
      Clinical judgement is a good way to choose predictors beforehand, but changes made after seeing the
      results are hard to repeat or to validate. Please make clear whether any results were known at the time
      and, if so, show performance without those changes.
    cues:
      - clinical experience, clinical significance, clinical practice, clinical relevance, clinical judg* & variables, predictors, factors & removed, deleted, added, eliminated, excluded, adjusted, combined with
    in: methods, results, discussion
    weight: 2
  - id: treatment-paradox
    heading: Treatment during follow-up is not taken into account
    level: major
    text: >-
      Treatment that is given after the moment of prediction can change the outcome. A low predicted risk may
      then mean low risk because of treatment, and be no reason to withhold it. Please say under what care the
      predicted risks apply, and discuss how treatment may have affected them.
    cues: ["vasopressor*, mechanical ventilation, renal replacement, chemotherapy, statin* & predictors, nomogram, risk factors, final model"]
    in: abstract, results
    said: treatment paradox
  - id: dichotomised-outcome
    heading: A continuous outcome was dichotomised
    level: minor
    text: >-
      Cutting a continuous outcome in two loses information, and treats near-identical people on either side
      of the cut as different. Please show whether the findings hold at other cut-offs, or on the original
      scale.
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
      most. Please show whether the findings hold for the most serious kind of event.
    cues: ["composite outcome*, composite endpoint*, composite end point*, composite of"]
    in: methods, abstract
    said: composite
    weight: 2
  - id: outcome-is-a-score
    heading: An outcome is another score, not an observed event
    level: major
    text: >-
      Where the target is the output of another score, good performance shows that {model} reproduces that
      score, errors included. It does not show how well the events themselves are predicted. Please test it
      against observed events, or word the claim as agreement with the score.
    said: another score
  - id: outcome-undefined
    heading: The outcome is not defined
    level: major
    item: reference-reliable
    text: >-
      I could not tell exactly who counts as having the outcome. Please define it in enough detail for others
      to classify their own patients in the same way.
  - id: sampled-after-diagnosis
    heading: Samples were taken after the diagnostic procedure
    level: major
    text: >-
      At least some samples were taken after the procedure that established the diagnosis. The procedure, or
      what followed it, may have changed what was measured. Please show whether the findings hold in samples
      that were taken beforehand or, if there are too few, limit the conclusions to match.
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
      Measures of importance describe what the model uses, and can change greatly with correlated predictors
      or another sample. They do not show what causes the outcome. Please present any mechanism as a
      hypothesis.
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
  - id: interpretability-untested
    heading: Interpretability was not tested with users
    level: minor
    text: >-
      Whether clinicians understand a model, and can tell when it is wrong, does not follow from its size or
      form. Please test this with intended users, or present it as an expectation and not a finding.
    cues:
      - interpretable, interpretability, explainable & clinician*, physician*, clinically, intuitive, more, highly & model, models
    in: abstract
    absent: user study, usability, think aloud
    said: intended users
    weight: 2
  - id: prognostic-or-predictive
    heading: Prognosis is not told apart from response to treatment
    level: major
    item: conclusions-supported
    text: >-
      A model that predicts the outcome among treated people may only pick out those who would have done well
      anyway. To guide the choice of treatment, it must predict a difference between treatments. Please show
      such a difference against a control group, or describe the model as prognostic.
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
      it. Please give this more weight in the abstract and conclusions, and say what it means for those
      patients.
    cues:
      - specificity, sensitivity, auc, auroc, performance, performed & women, females, female, men, males, older patients, older adults, younger patients, black patients, black participants, age group* & lower, higher, worse, poorer, better, differ* & -no, not, similar
    in: results, discussion
    said: gap between
    weight: 3
  - id: few-cases
    heading: A key estimate rests on few cases
    level: minor
    item: enough-test-data
    text: >-
      An estimate from a few cases could be far from the truth, and cannot show that two groups are alike.
      Please word the claims that rest on it to match its confidence interval, in the abstract as well as the
      text.
    cues:
      - subgroup analys*, across subgroups, by subgroup* & performance, auc, auroc, sensitivity
    in: results, methods
    said: main subgroups, relevant subgroup
  - id: projected-benefit
    heading: The projected benefits are speculative
    level: minor
    item: conclusions-supported
    text: >-
      The projected gains assume that performance in this sample would carry over to practice, and that the
      results would be acted on. Please present them as illustrative, and show how they change under less
      favourable assumptions.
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
      Readers need to see how alike the data sets are. Please give the main characteristics and the number
      with the outcome for each, side by side.
  - id: no-participants-table
    heading: There is no table of participants
    level: minor
    text: >-
      Readers need to see how the participants compare with their own patients. Please add a table of their
      main characteristics, by outcome group where there are groups.
  - id: methods-elsewhere
    heading: Essential methods are left to another paper
    level: minor
    text: >-
      Readers should be able to judge this study without looking up another. Please summarise the essential
      methods that are only cited, here or in a supplement.
    cues:
      - previously described, described previously, described elsewhere, reported elsewhere, previously published, previous work, prior work & cohort, population, participants, criteria, recruit*, study design
    in: methods
    weight: 2
  - id: blinding-unclear
    heading: Blinding is not described
    level: minor
    item: reference-blind
    text: >-
      An assessor who knows one result tends to agree with it. Please say what those who established the
      outcome, or judged any predictor, knew of the other at the time.
    cues: ["reference standard, gold standard, ground truth, adjudicat*, annotated by, chart review"]
    in: methods
    absent: blind*, masked, unaware
    said: blind
    weight: 2
  - id: abstract-disagrees
    heading: The abstract and the main text disagree
    level: minor
    text: >-
      The abstract does not match the main text in every respect. Since many will read only the abstract,
      please check each of its numbers and claims against the results and tables.
  - id: no-protocol
    heading: No protocol or registration is cited
    level: minor
    text: >-
      Without a protocol, readers cannot check which analyses were planned. Please cite any protocol or
      registration, or state that there was none.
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
      I could not tell whether the study, as it is reported here, was approved or exempted by an ethics
      committee. Please make this clear.
  - id: consent-at-odds
    heading: The consent statement does not fit the design
    level: minor
    text: >-
      I could not reconcile the statement on consent with the way that the study was done. Please explain when
      and from whom consent was obtained, or whether it was waived.
  - id: competing-interests
    heading: The funder's role or competing interests are unclear
    level: minor
    text: >-
      Readers need to know who stands to gain from the model. Please make sure that the declarations cover the
      role of any funder, and any patents or commercial interests in the model or its inputs.
    cues: ["employee*, shareholder*, stockholder*, patents, patent application*, sponsored by & -no, not"]
    in: back, methods
  - id: language
    heading: The language needs editing
    level: minor
    text: >-
      In places the wording made it hard for me to be sure what was done. Please have the manuscript edited for
      clarity, and use one term for each thing throughout.
