id: core
title: Core checklist
kind: appraisal
purpose: Whether a machine-learning prediction study can be believed and used. Always on.
studies: [any]
citation: >-
  After Grzenda et al., Am J Psychiatry 2021 (the first 13 domains), and Youngstrom, Salcedo, Frazier and
  Perez Algorta, J Clin Child Adolesc Psychol 2019, and Kessler et al., Int J Methods Psychiatr Res 2004
  (credibility).
notes:
  - Yes is always the good answer. Choose not reported when the paper does not let you tell, and not applicable when the step was not part of the study.
  - Choose harmless when the answer is no, but the authors show that it makes no difference, as by repeating the analysis without the fault.
  - A domain is of high concern when a critical item fails, and of some concern when another does or any is only partly met. The questions, the critical items and this rule are this tool's own.

domains:
  - id: prediction-utility
    title: Usefulness of the prediction
    items:
      - id: clinical-need
        title: Clinical need
        question: Would this prediction tell a clinician something useful that is not already known at that point?
        quick: yes
        why: An accurate model is worth little if it predicts what is already obvious, or what nobody can act on.
        where: The end of the introduction, and the clinical implications in the discussion.
        good: Predicting at the first visit who will not respond to a drug, which otherwise takes 12 weeks to learn.
        bad: Using an MRI scan to tell people with long-established schizophrenia from healthy volunteers.
        problem: It is not clear what the prediction adds to what clinicians already know, so even an accurate model might not change care.
        request: Please say which decision the prediction would improve, and how that decision is made now.
        not_reported_request: Please state the clinical need that the model is meant to meet.
        reasons:
          - id: known
            label: It is already known or obvious by then
            problem: By the time the model could be used, clinicians already know what it predicts, so even an accurate model would add little.
            request: Please say what it would add to the information already at hand.
          - id: no-action
            label: No decision would change
            problem: No decision is named that would change with the result, so even an accurate model might not change care.
        strength: The question is clinically relevant.
      - id: use-in-practice
        title: Intended use
        question: Does the paper say for whom the model is meant, when it would be used, and what would be done with the result?
        options: graded
        why: The intended use decides which patients should have been studied, and whether a miss or a false alarm is the worse mistake.
        where: The aims, any choice of cut-off, and the discussion.
        good: '"At discharge, adults with a predicted risk above 20% would be offered a telephone call within a week."'
        bad: '"This model could support precision medicine", with no patients, moment or action named.'
        problem: The paper does not set out how the model would be used, so readers cannot judge whether its performance is good enough.
        request: Please name the target population, the point in care at which the model would be used, and the action that would follow a high or low result.
        partly_problem: The intended use is only partly set out, so readers cannot judge whether the performance is good enough.
        partly_request: Please complete the account of who the model is for, when it would be used, and what would follow from its result.
        not_reported_request: Please name the target population, the point in care at which the model would be used, and the action that would follow a high or low result.

  - id: dataset
    title: The data set
    items:
      - id: sites
        title: Sites and source of the data
        question: Do the data come from several sites or, if from one, are the conclusions limited to match?
        why: A model learns the habits of the place where it was built, such as who gets referred and how notes are written. Data from one site cannot show which of its patterns are local.
        where: The setting or data source in the methods, then the conclusions of the abstract.
        good: Six primary care and nine specialist clinics; or one hospital, with the model offered for local use.
        bad: One university clinic, with the model recommended for general screening.
        problem: The conclusions reach beyond the sites that supplied the data, although some of the patterns that the model has learned may be local.
        request: Please limit the conclusions to the setting studied, or add data from other sites.
        not_reported_request: Please say where and when the data were collected, and at how many sites.
      - id: consistent-measurement
        title: Consistency of measurement
        question: Were the predictors defined and measured in the same way for everyone, or were differences allowed for?
        options: safeguard
        why: If cases and non-cases were measured with different scanners, forms or staff, the model can score well by recognising the equipment.
        where: Data collection in the methods. Look for a change of device, laboratory, questionnaire or coding system between groups, sites or years.
        good: One protocol throughout; or three scanners, each used for cases and controls, with results shown by scanner.
        bad: Patients scanned at the hospital, and controls taken from a public database.
        problem: The predictors were not measured in the same way for everyone, so the model may be detecting the method of measurement.
        request: Please show how the equipment or measures were distributed across the outcome groups, and report performance within each.
        partly_problem: Some predictors were not measured in the same way for everyone, and the differences are only partly allowed for.
        not_reported_request: Please say whether the same equipment, measures and procedures were used for all participants.
        passes_with: [probast/2.1, probast-ai/dev-2.1]

  - id: subjects
    title: The people studied
    items:
      - id: representative
        title: Representativeness of the sample
        question: Are the people studied like those on whom the model would be used?
        options: graded
        quick: yes
        why: Performance depends on the mix of patients. It often falls in people who are older, have several conditions or are less clearly ill than those in the study.
        where: Recruitment in the methods, and the table of participants (usually Table 1).
        good: Consecutive referrals to the kind of clinic that would use the model.
        bad: Student volunteers, for a model meant for emergency departments.
        problem: The sample differs from the population for which the model is meant, so the reported performance may not hold in practice.
        request: Please compare the sample with the intended population, say what performance can be expected there, and limit the claims to match.
        partly_problem: The sample is only partly like the population for which the model is meant, so performance in practice may differ.
        not_reported_request: Please describe how participants were recruited, and give their demographic and clinical characteristics.
        reasons:
          - id: enriched
            label: The sampling set the share with the outcome
            problem: The share of people with the outcome{which} was set by the sampling, so any predictive values or predicted risks from this sample will not carry over to practice.
            request: Please base the claims on what can be expected at the prevalence of the intended setting.
            plain: yes
            which: What share?
          - id: selected
            label: Only those who were tested, treated or referred
            problem: The sample holds only people who had already been picked out in the course of their care{which}, whereas the model is meant for a wider group.
            request: Please say how the sample differs from the intended population, and limit the claims to people like those studied.
            which: How? Such as by referral for a test
            plain: yes
          - id: clear-cut
            label: Cases are more advanced or clear-cut than in practice
            problem: The cases{which} are more advanced or clear-cut than those in whom the model would be used, which makes them easier to detect.
            request: Please report performance for the early or mild cases, or say that it is unknown.
            which: Which cases?
          - id: narrow
            label: A narrower range of people than it is meant for
            problem: The sample comes from a narrower range of people{which} than the model is meant for, so its performance in the others is unknown.
            which: Who were studied?
            plain: yes
        strength: The sample reflects the people in whom the model would be used.
      - id: eligibility
        title: Inclusion and exclusion
        question: Are the inclusion and exclusion criteria reasonable, with everyone who was left out accounted for?
        options: safeguard
        why: Dropping borderline cases, poor scans or people with a second diagnosis removes the very patients who are hard to classify.
        where: The eligibility criteria and the flow diagram. Check that the numbers screened, excluded and analysed add up.
        good: A flow diagram from 2,140 screened to 1,949 analysed, with a count for each reason.
        bad: '"Patients with an uncertain diagnosis were excluded", with no number given.'
        problem: The exclusions are not fully justified, so the sample may lack the people who are hardest to classify.
        request: Please give the number excluded for each reason, and show how the results change when those people are kept.
        partly_problem: Not every exclusion is justified or accounted for, so the sample may lack some people who are hard to classify.
        partly_request: Please account for everyone who was left out, and compare them with those analysed.
        not_reported_request: Please make sure that readers have all the criteria, and the number of people excluded for each.
        reasons:
          - id: incomplete
            label: Left out for missing or poor data
            problem: People{which} were left out for missing or unusable data, although the model would meet such people in practice.
            request: Please compare them with those analysed, and say what the model would do for them.
            which: How many?
            plain: yes
          - id: hard-cases
            label: Uncertain or complicated cases were left out
            problem: Uncertain or complicated cases{which} were left out, although they are the hardest to classify.
            request: Please report performance with them included, or say that the results do not cover them.
            which: Which cases?
            plain: yes
          - id: hindsight
            label: Left out for what happened later
            problem: People were left out because of something that happened later{which}. The results therefore apply only to those who remained, and may not hold for everyone at the start.
            request: Please repeat the analysis in all who were eligible then, or confine the claims to those who remained.
            which: What happened?
            plain: yes
          - id: unaccounted
            label: Some exclusions are not accounted for
            problem: I could not follow how the eligible people became the sample that was analysed{which}.
            request: Please account for everyone, with the number left out for each reason.
            which: Which numbers do not add up?
        fails_with: [probast/1.2, quadas-2/1.3]
      - id: enough-data
        title: Size of the training sample
        question: Were there enough people, and enough with the outcome, for the number of predictors considered?
        why: With few cases and many predictors, a model fits chance patterns. What counts is the smaller outcome group, set against every predictor tried and not only those kept.
        where: The sample size, the number with the outcome, and the number of candidate predictors. About 10 cases per predictor is a rough minimum.
        good: 400 relapses for 25 candidate predictors, or a formal sample size calculation.
        bad: 30 patients, 30 controls and 5,000 imaging features.
        problem: The sample is small for the number of predictors considered, so the model may be unstable.
        request: Please justify the sample size for this many predictors, and show how much the model varies across resamples.
        not_reported_request: Please give the number of people, of outcome events and of candidate predictors used to build the model.
        rules: few-events
        derive: {no: concern few-events, yes: passed few-events}
        passes_with: [probast-ai/dev-4.1, metrics/16]
      - id: enough-test-data
        title: Size of the test sample
        question: Was the model tested on enough people, with and without the outcome, to give a usefully precise result?
        why: With 20 cases in the test set, a sensitivity of 80% could really be anything from about 58% to 92%.
        where: The size of the test set and its number of cases. About 100 in each outcome group is the usual advice, and under 30 is very few.
        good: A test set of 900 people, 140 of whom had the outcome.
        bad: A 20% split of 60 people, which leaves 12 for the test.
        problem: The test sample is small, so the true performance could be well above or below that reported.
        request: Please word the conclusions to fit this precision, or test the model on a larger sample.
        not_reported_request: Please give the number of people and of outcome events in each test sample.
        strength: The test sample is large enough to estimate performance with useful precision.
        rules: small-test-set
        derive: {no: concern small-test-set, yes: passed small-test-set, not-applicable: flag apparent-only}
        passes_with: probast-ai/eval-4.2

  - id: class-balance
    title: Class balance
    items:
      - id: balance-reported
        title: Size of the outcome groups
        question: Does the paper give the number of people with and without the outcome?
        options: graded
        why: Accuracy and predictive values mean nothing without the base rate. If 2% have the outcome, answering "no" for everyone is 98% accurate.
        where: The first paragraph of the results, Table 1 or the flow diagram.
        good: '"470 of 4,687 patients (10%) were readmitted."'
        bad: Only the total sample size, or only the counts after the groups were balanced.
        problem: The number of people in each outcome group is not given, so the measures of performance cannot be set against the base rate.
        request: Please give the number with and without the outcome in each data set.
        partly_problem: The number of people in each outcome group is given for only some of the data sets.
        partly_request: Please give the number with and without the outcome for the data sets that lack it.
        not_reported_request: Please give the number with and without the outcome in each data set.
        derive: {not-applicable: regression-task, yes: counts}
      - id: imbalance-handled
        title: Handling of a rare outcome
        question: If one outcome group is much smaller, do the analysis and its measures allow for that?
        options: graded
        why: A model can look good by ignoring the rare group. Rebalancing is not required, and it distorts predicted risks; suitable measures and a sensible cut-off are enough.
        how: Not applicable if the groups are of similar size.
        where: The statistical analysis. Look for class weights, sampling of controls, or sensitivity and PPV at the real base rate.
        good: No rebalancing, with sensitivity, PPV and calibration given at the real rate of 3%.
        bad: '"Accuracy was 96%", for an outcome that 4% have.'
        problem: The analysis does not allow for the imbalance between the outcome groups, so good overall figures could hide poor detection of the smaller one.
        request: Please report sensitivity, specificity and predictive values at the real base rate, and recalibrate the model if the classes were rebalanced.
        partly_problem: The analysis allows only in part for the imbalance between the outcome groups, so the overall figures may flatter the model.
        partly_request: Please give the results for the smaller group the same prominence as the overall ones.
        not_reported_request: Please say whether and how the imbalance between the outcome groups was handled.
        rules: [accuracy-vs-base-rate, ppv-at-base-rate]
        derive: {not-applicable: regression-task}
      - id: oversampling-after-split
        title: Timing of class rebalancing
        question: If cases were copied, synthesised (SMOTE) or dropped to balance the groups, was that done only to the training data, after the split?
        options: safeguard
        critical: yes
        quick: yes
        why: Oversampling first puts near-copies of the same patients into both the training and the test data, so the model is tested on people it has already seen.
        how: Not applicable if the groups were not rebalanced.
        where: The order of steps in the methods or the pipeline figure. A test set with equal groups, when the outcome is rare, gives it away.
        good: '"SMOTE was applied within each training fold. The test folds kept their natural balance."'
        bad: '"After balancing with SMOTE, the data were split 80:20."'
        in_brief: The classes were rebalanced before the data were split.
        problem: The classes were rebalanced before the data were split, so the test data are not an untouched sample and performance is likely to be overestimated.
        request: Please rebalance the training data only (within each fold), and report performance on test data with their natural class balance.
        partly_problem: Some of the rebalancing of the classes appears to have reached the test data, which would overstate performance.
        not_reported_request: Please say whether any over- or undersampling was applied before or after the data were split.
        derive: {not-applicable: flag apparent-only}

  - id: features-leakage
    title: Predictors and leakage
    items:
      - id: features-capture-signal
        title: Extraction of the predictors
        question: Does the way that predictors were drawn from the raw data capture what it is meant to?
        why: Text, images and sensor data must be turned into numbers, and the meaning can be lost on the way.
        how: For ordinary clinical variables, ask whether they were measured and coded sensibly.
        where: Feature extraction or preprocessing in the methods, and the supplement.
        good: A validated questionnaire; or text processing that handles negation and was checked against chart review.
        bad: Counting the word "suicidal" in notes, so that "denies suicidal thoughts" counts as a mention.
        problem: The derived predictors may not capture what they are meant to measure, which makes the model hard to interpret and to trust.
        request: Please show that the derived predictors measure what is intended, for example by checking a sample against the source data.
        not_reported_request: Please describe how each predictor was derived from the raw data.
      - id: features-routine
        title: Practicality of the predictors
        question: Could the predictors be obtained in routine practice, at a cost that fits the benefit?
        options: graded
        why: A model that needs a research scan or a three-hour interview is unlikely to be used, however accurate it is.
        where: The list of predictors in the final model.
        good: Age, earlier admissions and a nine-item questionnaire.
        bad: A PET scan and spinal fluid, for screening in primary care.
        problem: Some predictors would be hard to obtain in the intended setting, which limits the model's use.
        request: Please discuss the cost of collecting the predictors, and report performance with routinely available ones alone.
        partly_problem: A few of the predictors may be hard to obtain in the intended setting.
        not_reported_request: Please list the predictors that the model needs, and say how they would be obtained in practice.
        strength: The predictors are practical to collect in routine care.
      - id: features-available
        title: Timing of the predictors
        question: Are the predictors appropriate to this prediction, with each one known at the moment when the model would be used?
        options: safeguard
        why: A database holds the whole story, but a clinician knows only what has happened so far. A predictor recorded later cannot be used, and often hints at the outcome.
        where: The list of predictors, with when each was recorded. Set that against the moment of prediction.
        good: Only data from the first 24 hours, to predict delirium from the second day on.
        bad: Total length of stay, in a model meant for use on admission.
        problem: Some predictors would not yet be known when the prediction is needed, so the reported performance could not be reached in practice.
        request: Please state the moment of prediction, and refit the model with only the information available by then.
        partly_problem: Not every predictor is sure to be known when the prediction is needed, so performance in practice may be lower.
        not_reported_request: Please say when each predictor was recorded, relative to the moment of prediction.
        fails_with: [probast/2.3, probast-ai/dev-2.4]
      - id: outcome-not-in-predictors
        title: Overlap of predictors and outcome
        question: Are the predictors free of the outcome itself, of its consequences and of the items that define it?
        options: safeguard
        critical: yes
        quick: yes
        why: If a predictor gives the answer away, the model only reads it back. The result looks excellent and is useless for anyone whose outcome is not yet known.
        where: The full list of predictors and the ranking of the most important ones. Be wary of treatments, discharge codes, and notes written after the event.
        good: Predicting a diagnosis from records that end six months before it was first suspected.
        bad: Predicting bipolar disorder from records that include lithium prescriptions.
        in_brief: At least one predictor appears to carry information about the outcome itself.
        problem: At least one predictor appears to carry information about the outcome itself, which would inflate performance.
        request: Please report performance without any predictors that define, record or result from the outcome.
        partly_problem: Some predictors may overlap with the outcome, which would inflate performance.
        not_reported_request: Please list all predictors, and confirm that none defines, records or results from the outcome.
        reasons:
          - id: defines
            label: Part of the outcome's definition
            problem: At least one predictor{which} is part of how the outcome is defined, so some of their agreement is built in.
            request: Please report performance without any such predictor.
            which: Which predictor?
          - id: afterwards
            label: Recorded once the outcome was known
            problem: Some of the predictors{which} were recorded when the outcome was already known, and may state or reflect it.
            request: Please report performance with only what was recorded beforehand.
            which: Which predictors?
          - id: response
            label: Treatments or tests ordered on suspicion of it
            problem: The predictors include treatments or tests{which} that clinicians order once they suspect the outcome, so the model may be echoing their judgement.
            request: Please report performance without these predictors.
            which: Which ones?
          - id: earlier
            label: An earlier value of the outcome itself
            problem: An earlier value of the outcome is among the predictors, so much of the performance may come from its persistence.
            request: Please lead with the results for new cases, and compare the model with simply carrying that value forward.
        fails_with: probast/3.3

  - id: algorithm
    title: Choice of algorithm
    items:
      - id: algorithm-justified
        title: Reason for the algorithm
        question: Is there a reason for the choice of algorithm, or is it the conventional one for this problem?
        why: A stated reason shows that the method was chosen for the problem, and not because it happened to give the best result.
        how: Answer yes for logistic or Cox regression, which need no defence.
        where: Model development in the methods.
        good: '"We used the elastic net because the predictors were many and correlated."'
        bad: '"Deep learning is a powerful, state-of-the-art technique."'
        problem: No reason is given for the choice of algorithm, so readers cannot tell whether it was made before the results were seen.
        request: Please explain why this algorithm was chosen over the alternatives.
        not_reported_request: Please explain why this algorithm was chosen over the alternatives.
        passes_with: reforms/5b
      - id: algorithms-reported
        title: Other algorithms tried
        question: If other algorithms were tried, are the results of all of them reported?
        options: graded
        why: The best of many attempts is partly lucky, so a reader needs to know how many there were.
        how: Not applicable if one planned algorithm was used.
        where: Compare the algorithms named in the methods with those in the results and the supplement.
        good: A table of all five algorithms, tested on the same data.
        bad: '"Several classifiers were explored, and the best is presented."'
        problem: Results are not given for every algorithm that was tried, so the one reported may owe part of its lead to chance.
        request: Please report every algorithm that was tried, with its performance on the same data.
        partly_problem: The other algorithms that were tried are only partly reported, so the lead of the chosen one is hard to judge.
        partly_request: Please complete the results for the other algorithms that were tried.
        not_reported_request: Please say whether other algorithms were tried and, if so, give their results.
        rules: best-of-many
      - id: algorithm-suits-data
        title: Fit of the algorithm to the data
        question: Does the algorithm suit the amount and kind of data, and the kind of outcome?
        why: Flexible methods need far more data than simple ones. Unequal follow-up and repeated measurements need methods that allow for them.
        where: Set the algorithm against the sample size, the type of predictors and the length of follow-up.
        good: Penalised Cox regression for time to relapse in 600 patients.
        bad: A deep neural network trained from scratch on 90 patients.
        problem: The algorithm does not seem well suited to data of this size and structure, so its results may not be dependable.
        request: Please justify the algorithm for data of this size and structure, or use one that suits them better.
        not_reported_request: Please describe the algorithm in enough detail for readers to judge whether it suits the data.
      - id: simple-baseline
        title: Comparison with a simple baseline
        question: Is the model compared, on the same people, with something simple such as a regression, an existing score or clinical judgement?
        options: graded
        why: Complex models often do no better than a few well-chosen variables.
        how: Not applicable if the model is itself the simple option and nothing else is in use.
        where: The main table of results.
        good: The random forest, a logistic regression and the usual screening scale, all scored on one test set.
        bad: Five complex algorithms compared only with each other.
        problem: The model is not compared with a simple alternative, so its added value is unknown.
        request: Please compare the model, on the same data, with something simple, such as an existing score or a regression on a few established predictors.
        partly_problem: The comparison with a simple alternative is incomplete, so the model's added value is uncertain.
        partly_request: Please make sure that the comparison includes the strongest simple alternative, and give the difference on the same people, with its confidence interval.
        not_reported_request: Please compare the model, on the same data, with something simple, such as an existing score or a regression on a few established predictors.
        strength: The model is compared with a simpler or established alternative.
        derive: {yes: baseline-compared}

  - id: splitting
    title: Splitting and resampling
    items:
      - id: held-out-test
        title: Internal validation
        question: Was performance measured on data that the model was not fitted to, by a split, cross-validation, the bootstrap or a new sample?
        quick: yes
        why: A model can memorise the data that it was fitted to. Scored on those, a flexible one can look perfect even when the predictors are pure noise.
        where: Validation in the methods, and the captions of the results tables.
        good: Ten-fold cross-validation, or a bootstrap correction for optimism.
        bad: One model fitted to everyone, with its AUC computed on the same people.
        problem: Performance was measured only in the sample in which the model was developed, so it is likely to be optimistic.
        request: Please report performance from new data, or from cross-validation or bootstrapping that repeats every step, including any choice of predictors and cut-offs.
        not_reported_request: Please say, for each result, which data it was measured on and whether the model had been fitted to them.
        rules: apparent-only
        derive: {no: flag apparent-only, yes: passed apparent-only}
      - id: resampling-sound
        title: Conduct of the resampling
        question: If cross-validation or the bootstrap was used, was the whole of model building repeated in each round, and were all rounds counted?
        options: safeguard
        why: Resampling tests only the steps that are redone inside it. Reporting the best fold, or a favourable random split, defeats its purpose.
        how: Not applicable if there was no resampling.
        where: The description of the validation. Look for "nested", "within each fold" or "pipeline".
        good: '"All steps were repeated in each of the ten folds, and the results were pooled."'
        bad: '"The model from the best-performing fold is reported."'
        problem: The resampling does not test the modelling procedure as a whole, so the estimate of performance is likely to be optimistic.
        request: Please repeat every modelling step within each resample, and report performance over all of them.
        partly_problem: The resampling repeats only some of the modelling steps, so the estimate of performance may be optimistic.
        not_reported_request: Please describe the resampling scheme, with the number of folds or repeats and the steps that were redone in each.
        strength: The whole modelling procedure was repeated within each resample.
        derive: {not-applicable: held-out-test is no}
        fails_with: probast-ai/eval-4.6
      - id: split-by-person
        title: Splitting by person
        question: Were all of each person's data kept on one side of the split?
        options: safeguard
        critical: yes
        quick: yes
        why: If one patient's visits, images or recordings are in both the training and the test data, the model can recognise the patient in place of the condition.
        how: Yes if there is one record per person.
        where: Compare the number of people with the number of images, visits or segments. Look for "patient-level" or "grouped" splitting.
        good: '"The split was made by patient, so all of a patient''s scans were in the same set."'
        bad: 9,000 scan slices from 120 patients, shuffled and then split 80:20.
        in_brief: Data from the same person could fall in both the training and the test set.
        problem: Data from the same person could fall in both the training and the test set, which would inflate performance.
        request: Please split the data by person, and report performance on people who contributed nothing to training.
        partly_problem: Each person's data were not kept on one side of the split in every analysis, which may inflate performance.
        not_reported_request: Please say whether the data were split by person, and split them so if anyone had records on both sides.
        reasons:
          - id: overlap
            label: The same people are in both
            problem: Some people are in both the training and the test set, which inflates performance.
            request: Please report performance on people who contributed nothing to training.
          - id: by-record
            label: Records were split, and not people
            problem: The data were split by record, so one person's records could fall in both the training and the test set, and the model may be recognising the person.
        rules: clustered-rows
        derive: {not-applicable: held-out-test is no}
        passes_with: leakage/L3.2
      - id: test-data-untouched
        title: Use of the test data
        question: Were the test data kept out of every other step, such as scaling, harmonising sites and choosing the cut-off?
        options: safeguard
        why: Anything learned from the whole sample carries a little of the test data into the model. Duplicate records do the same, as does training on data from after the test period.
        where: The order of steps in the methods, and how the cut-off for sensitivity and specificity was chosen.
        good: '"Scaling and the cut-off were set on the training data, and applied unchanged to the test data."'
        bad: Sensitivity and specificity given at whichever cut-off did best in the test set.
        in_brief: The test data were used in a step such as scaling or choosing the cut-off.
        problem: The test data were used in a step such as scaling or choosing the cut-off, so the results may be optimistic.
        request: Please derive all preprocessing and the cut-off from the training data alone, and apply them unchanged to the test data.
        partly_problem: The test data were not kept out of every step, so the results may be somewhat optimistic.
        not_reported_request: Please say which data were used to choose the cut-off and to set the preprocessing.
        reasons:
          - id: cut-off
            label: The cut-off was chosen on them
            problem: A cut-off{which} was chosen on the data on which it was then tested, which flatters the performance at that cut-off.
            request: Please set it in advance or on separate data, or correct for this optimism.
            which: Which cut-off, or in which table?
          - id: scaling
            label: Scaling or other preprocessing used them
            problem: Scaling or other preprocessing was fitted to all the data, including those used for testing.
            request: Please fit it to the training data alone.
          - id: refitted
            label: A reported model was fitted to them
            problem: One of the reported results{which} comes from a model that was fitted to the people on whom it was scored.
            request: Please label that result as apparent, or replace it with a held-out one.
            which: Which result?
        derive: {not-applicable: held-out-test is no}

  - id: imputation
    title: Missing data
    items:
      - id: missing-reported
        title: Amount of missing data
        question: Does the paper say how much data was missing, or that none was?
        options: graded
        why: Clinical data are rarely missing by chance. Sicker people get more tests and miss more appointments, so the gaps themselves can bias a model.
        where: Table 1 and its footnotes, the flow diagram and the supplement.
        good: The percentage missing for each predictor and for the outcome.
        bad: A study of health records that never mentions missing values.
        problem: The amount of missing data is not reported, so readers cannot judge how far it could bias the results.
        request: Please say how much data was missing.
        partly_problem: The amount of missing data is only partly reported.
        partly_request: Please complete the account of how much data was missing.
        not_reported_request: Please say how much data was missing.
        passes_with: reforms/3f
      - id: missing-handled
        title: Handling of missing data
        question: Were missing values handled in a way that is unlikely to bias the results?
        options: safeguard
        why: Dropping everyone with a gap shrinks the sample, and can leave an unusual one.
        how: Not applicable if nothing was missing.
        where: The statistical analysis. Look for "imputation" or "complete cases".
        good: Multiple imputation; or dropping the 2% with gaps, after showing that they resemble the rest.
        bad: 40% of patients dropped for incomplete data, with no comparison.
        problem: The way that missing data were handled could bias the results, since values are seldom missing by chance.
        request: Please compare people with and without missing data, and show whether the results hold under a suitable method of imputation.
        partly_problem: It is not clear how far the results depend on the way that missing values were handled.
        partly_request: Please show whether the results hold under another way of handling the missing values.
        not_reported_request: Please say how missing values were handled.
        reasons:
          - id: dropped
            label: People with gaps were dropped
            problem: People with missing values were dropped, which can bias the results, since data are seldom missing by chance.
            request: Please show whether the results hold under multiple imputation.
            plain: yes
          - id: constant
            label: Gaps were filled with one value, such as the mean
            problem: Gaps were filled with a single value{which}, which treats an unmeasured predictor as if it were known.
            request: Please show whether the results hold under multiple imputation.
            which: Which value?
            plain: yes
          - id: much
            label: So much is missing that the method matters
            problem: So much is missing that the results may depend on how it was handled.
            request: Please give performance separately for people with complete and incomplete data.
          - id: unclear
            label: The account of the imputation is incomplete
            problem: I could not follow the imputation in enough detail to judge it.
            request: Please make sure that the account covers how much of each variable was missing, which variables the imputation used, and how any repeated imputations were combined.
        passes_with: probast-ai/dev-4.3
      - id: imputation-after-split
        title: Timing of imputation
        question: If missing values were filled in, was the rule for filling them learned from the training data alone?
        options: safeguard
        critical: yes
        quick: yes
        why: Imputing before the split lets the test patients' values, and sometimes their outcomes, shape the data that the model learns from.
        how: Not applicable if nothing was imputed.
        where: The order of steps in the methods or the pipeline figure.
        good: '"The imputation model was fitted in each training fold, and then applied to the test fold."'
        bad: '"Missing values were imputed, and the completed data set was then split."'
        in_brief: Missing values were imputed before the data were split.
        problem: Missing values were imputed before the data were split, so information from the test data could reach the model.
        request: Please fit the imputation to the training data only (within each fold), and report the resulting performance.
        partly_problem: Some of the imputation appears to have drawn on the test data.
        not_reported_request: Please say whether any imputation was fitted before or after the data were split.
        derive: {not-applicable: [held-out-test is no, missing-handled is not-applicable]}

  - id: feature-selection
    title: Selection of predictors
    items:
      - id: selection-method
        title: Choice and form of the predictors
        question: Were the predictors chosen in advance, or by a sound method that is described?
        why: Keeping whichever predictors are significant one at a time favours chance findings, and gives a different list in every sample.
        how: Not applicable if all were used as they are.
        where: Feature or variable selection in the methods.
        good: Predictors taken from earlier research, or selected by the LASSO.
        bad: '"Variables with p < 0.05 were entered", out of 300 tested.'
        problem: The method of selecting predictors favours chance findings, so another sample would be likely to give a different model.
        request: Please justify the method, and show how often each predictor is selected across resamples.
        not_reported_request: Please describe how the predictors were selected.
        reasons:
          - id: one-by-one
            label: Screened one by one, by p-value
            problem: Predictors were screened one at a time by their p-values, which favours chance findings and drops those that matter only in combination.
            request: Please use prior knowledge or a penalised method, and show how often each predictor is selected across resamples.
          - id: stepwise
            label: Stepwise selection, without shrinkage
            problem: Stepwise selection without shrinkage gives an unstable model whose coefficients are too large.
            request: Please use prior knowledge or a penalised method, and show how often each predictor is selected across resamples.
          - id: many-tests
            label: Many markers were tested, with no correction
            problem: Many candidates{which} were tested with no allowance for their number, so some of those reported may be chance findings.
            request: Please give the false discovery rate, or confirm them in separate data.
            which: How many, of what?
          - id: categorised
            label: Continuous predictors were cut into groups
            problem: Continuous predictors{which} were cut into groups, which loses information and, if the data chose the cut points, flatters the model.
            request: Please keep them continuous, or show that little is lost.
            which: Which predictors?
      - id: predictors-counted
        title: Number of predictors
        question: Does the paper say how many predictors were considered, and which ones are in the final model?
        options: graded
        why: The risk of overfitting depends on how many were tried. Ten predictors picked from 10,000 are not like ten chosen in advance.
        where: The methods, and the table or figure of the final model.
        good: '"Of 164 candidates, the 25 in Table 2 were kept."'
        bad: '"The most informative features were retained."'
        problem: The candidate and final predictors are not fully reported, so readers cannot judge the risk of overfitting.
        request: Please give the number of candidate predictors, and list those in the final model.
        partly_problem: The candidate and final predictors are only partly reported.
        partly_request: Please complete the account of the predictors that were considered and kept.
        not_reported_request: Please give the number of candidate predictors, and list those in the final model.
      - id: selection-after-split
        title: Timing of predictor selection
        question: If the data were used to select predictors, was that done on the training data alone, and again in each fold?
        options: safeguard
        critical: yes
        quick: yes
        why: Selecting on the whole sample picks predictors that happen to fit the test patients too. With many candidates, this alone can turn noise into near-perfect accuracy.
        how: Not applicable if the data played no part in the choice.
        where: The order of steps. Look for group comparisons or a LASSO run on everyone, before the cross-validation is mentioned.
        good: '"Feature selection was repeated inside each training fold."'
        bad: '"The 20 regions that differed between patients and controls were entered into a cross-validated classifier."'
        in_brief: Predictors were selected using the data on which the model was then tested.
        problem: Predictors were selected using the data on which the model was then tested, which can greatly inflate performance.
        request: Please repeat the selection within the training data of each split or fold, and report the resulting performance.
        partly_problem: Part of the selection of predictors drew on data that also served to estimate performance, so any estimate from those data may be optimistic.
        partly_request: Please make every step of the selection within the training data of each split or fold, and correct the estimates that this affects.
        not_reported_request: Please say whether predictors were selected before or after the data were split, and whether this was repeated in each fold.
        strength: Predictors were selected without using the test data.
        derive: {not-applicable: [held-out-test is no, selection-method is not-applicable]}

  - id: selection-metric
    title: Choice of the final model
    items:
      - id: metric-suitable
        title: Suitability of the selection measure
        question: Was the model chosen, and any tuning done, by a measure that suits the clinical purpose?
        also_asked_as: Does that measure suit the clinical purpose, without favouring a useless model?
        why: Accuracy rewards ignoring a rare outcome, and sensitivity alone rewards calling everyone positive.
        how: Answer not reported if the measure is not named, and not applicable if only one model was fitted. This also answers the other two questions on that measure.
        where: Model selection and tuning in the methods. Set the measure against the base rate, and against the harm of a miss and of a false alarm.
        good: Sensitivity among the 5% at highest risk, when a service can treat only 5%.
        bad: The highest accuracy, for an outcome that 1% have.
        problem: The measure used to choose the model does not reflect its clinical purpose, so a less useful model may have been preferred.
        request: Please choose the model with a measure that reflects the base rate and the costs of misses and false alarms.
        not_reported_request: Please say which measure was used to tune and to choose the final model, and why it suits the clinical purpose.
        rules: accuracy-vs-base-rate
        derive: {not-applicable: metric-stated is not-applicable, not-reported: [metric-stated is no, metric-stated is not-reported]}
      - id: metric-stated
        title: Measure used to choose the model
        question: Does the paper say which measure was used to choose the final model?
        why: Different measures pick different winners. If none was fixed, the one that looked best may have been chosen afterwards.
        how: Not applicable if only one model was fitted.
        where: Model selection in the methods, and any protocol.
        good: '"We chose the model with the highest cross-validated AUC."'
        bad: '"The best model was selected", beside a table of seven measures.'
        problem: The criterion for choosing the final model is not stated, so readers cannot tell whether it was fixed before the results were seen.
        request: Please say which measure was used to choose the final model, and whether it was fixed in advance.
        not_reported_request: Please say which measure was used to choose the final model, and whether it was fixed in advance.
        derive: {yes: [metric-suitable is yes, metric-suitable is no], not-reported: metric-suitable is not-reported, not-applicable: metric-suitable is not-applicable}

  - id: hyperparameters
    title: Tuning
    items:
      - id: tuning-described
        title: Hyperparameters
        question: Are the algorithm's settings (hyperparameters) given, with how they were chosen?
        options: graded
        why: Settings such as the depth of a tree or the strength of a penalty change the results, and the work cannot be repeated without them.
        how: Not applicable if there are none, as in ordinary regression.
        where: The methods and the supplement. Look for "grid search", "tuning" or "default settings".
        good: A table of the values tried and chosen; or "the defaults of version 1.4 were used".
        bad: '"Parameters were optimised."'
        problem: The hyperparameters and their selection are not fully described, so the work cannot be repeated.
        request: Please give the hyperparameters, the values searched and the values chosen.
        partly_problem: The hyperparameters and their selection are only partly described.
        partly_request: Please complete the account of the hyperparameters, with the values searched and chosen.
        not_reported_request: Please give the hyperparameters, the values searched and the values chosen.
      - id: tuning-metric
        title: Measure used for tuning
        question: If the settings were tuned, was that done by a stated measure that suits the purpose?
        why: Tuning pushes the model towards whatever is measured. Tuned for accuracy, it can learn to miss a rare outcome.
        how: Not applicable if nothing was tuned.
        where: The description of the search, often in the supplement.
        good: '"The penalty was chosen to minimise cross-validated deviance."'
        bad: Tuned for accuracy, and then promoted as a sensitive screen.
        problem: The measure used for tuning does not match the model's purpose, so the chosen settings may not be the best for that use.
        request: Please tune the model with a measure that matches its purpose, or justify the one used.
        not_reported_request: Please say which measure was optimised in tuning.
        derive: {not-applicable: tuning-described is not-applicable, yes: metric-suitable is yes, no: metric-suitable is no, not-reported: metric-suitable is not-reported}
      - id: tuning-after-split
        title: Data used for tuning
        question: If settings were tuned, was that done without the data that gave the reported performance?
        options: safeguard
        critical: yes
        quick: yes
        why: Trying many settings and reporting the best score turns the test data into training data. A separate tuning set, or nested cross-validation, avoids this.
        how: Not applicable if nothing was tuned.
        where: Look for three sets (training, tuning and test), or for "nested" or "inner" cross-validation.
        good: '"We tuned by three-fold cross-validation in the training set, and used the test set once."'
        bad: '"C and gamma were chosen to maximise cross-validated accuracy", and that same accuracy is the result.'
        in_brief: The model was tuned on the data that gave the reported performance.
        problem: The model was tuned on the data that gave the reported performance, which makes that estimate optimistic.
        request: Please tune within the training data, for example by nested cross-validation, and report performance on data that played no part in tuning.
        partly_problem: Some of the model's settings were chosen with the data that gave the reported performance, which may make it optimistic.
        partly_request: Please make every such choice within the training data, and report the resulting performance.
        not_reported_request: Please say which data were used for tuning and for choosing among any rival models, and whether they were separate from those used to measure performance.
        reasons:
          - id: settings
            label: Settings were tuned on them
            problem: The settings{which} were tuned on the data that gave the reported performance.
            which: Which settings?
          - id: winner
            label: The best of several models was picked on them
            problem: The final model was picked from several by its score on the data that gave the reported performance.
            request: Please choose the model within the training data, and then test it once.
          - id: stacking
            label: An ensemble's lower models had seen them
            problem: The ensemble learns from other models' predictions, and those models were not refitted without each test fold.
            request: Please nest the whole pipeline within the cross-validation, and report the resulting performance.
        strength: Tuning was kept apart from testing.
        derive: {not-applicable: [held-out-test is no, tuning-described is not-applicable]}

  - id: performance
    title: Performance
    items:
      - id: overfitting-controlled
        title: Overfitting
        question: Was overfitting guarded against, with no sign of it in the results?
        options: graded
        why: An overfitted model has learned the quirks of its own sample. The usual sign is a much better score on the training data than on held-out data from the same source.
        where: Compare training and test results. Look for a penalty, shrinkage, early stopping or a correction for optimism.
        good: A penalised model, with an AUC of 0.79 in training and 0.77 in cross-validation.
        bad: An AUC of 1.00 in training and 0.68 in testing, without comment.
        problem: Overfitting does not appear to be under control, so the model may do much worse in new patients.
        request: Please report training and held-out performance side by side, and consider a simpler or more strongly penalised model.
        partly_problem: Overfitting is only partly under control, so the model may do worse in new patients.
        partly_request: Please discuss the signs of overfitting, and consider a simpler or more strongly penalised model.
        not_reported_request: Please say what was done to limit overfitting, and report training and held-out performance side by side.
        fails_with: probast-ai/dev-4.5
      - id: believable
        title: Plausibility of the results
        question: Are the results and the model believable, given earlier research and how reliably the outcome can be measured?
        quick: yes
        why: A result far beyond earlier work is more often due to leakage or an easy sample than to a breakthrough. For a diagnosis made by judgement, an AUC above about 0.90 needs explaining.
        where: Set the headline result against reviews of the same question, and see whether the leading predictors make clinical sense.
        good: An AUC of 0.72 where earlier models reach 0.65 to 0.75, led by known risk factors.
        bad: 99% accuracy for a diagnosis on which two experts agree 85% of the time.
        problem: The results are surprising, so they need an explanation before they can be relied on.
        request: Please set the results beside any earlier ones on this question, and examine whether leakage or the choice of sample could explain them.
        not_reported_request: Please set the results beside those of earlier studies of the same question.
        reasons:
          - id: too-high
            label: Performance is higher than is plausible
            problem: The performance is surprisingly high for this question.
            request: Please set the result beside earlier ones, and examine whether leakage or the choice of sample could explain it.
          - id: predictors
            label: The leading predictors make little clinical sense
            problem: Some of the leading predictors{which} make little clinical sense, which can mean that the model has found a shortcut.
            request: Please discuss them, and report performance without them.
            which: Which predictors?
        rules: [auc-too-good, auc-ceiling, exceeds-benchmark]
        propose: {no: [concern auc-ceiling, concern exceeds-benchmark], yes: passed auc-too-good and passed exceeds-benchmark}
      - id: intervals
        title: Confidence intervals
        question: Do the main results come with confidence intervals or standard errors?
        options: graded
        why: An AUC of 0.80 could mean 0.78 to 0.82, or 0.60 to 0.95. A standard deviation over folds is not a confidence interval.
        where: The abstract and the main table of results.
        good: '"AUC 0.80 (95% CI 0.75 to 0.85)."'
        bad: '"AUC 0.8034", and nothing more.'
        problem: The main results are given without confidence intervals, so readers cannot tell how precise they are.
        request: Please give 95% confidence intervals for the main measures of performance, and say how they were computed.
        partly_problem: The confidence intervals do not yet show how precise all the main results are.
        partly_request: Please add 95% confidence intervals wherever the main measures lack them.
        not_reported_request: Please give 95% confidence intervals for the main measures of performance, and say how they were computed.
        strength: The main results come with a measure of their uncertainty.
        rules: [ci-excludes-estimate, estimate-outside-interval, ci-too-narrow]
        derive: {yes: headline-interval}
        passes_with: [tripod-ai/23a, dome/evaluation.confidence]
      - id: calibration
        title: Calibration
        question: Was it checked that predicted risks match what happened (calibration)?
        options: graded
        why: A model can rank people correctly and still tell someone with a 10% risk that it is 40%. The AUC does not show this.
        how: Not applicable if the model gives only a class and no risk.
        where: Look for a calibration plot, a calibration slope or observed against expected events.
        good: A plot of observed against predicted risk in the test data, with its slope and intercept.
        bad: Only the AUC, for a model offered as a risk calculator.
        problem: Calibration is not assessed, so it is unknown whether the predicted risks can be taken at face value.
        request: Please compare predicted with observed risk in held-out data, giving a calibration plot with its slope and intercept.
        partly_problem: Calibration is only partly assessed, so it is uncertain whether the predicted risks can be taken at face value.
        partly_request: Please complete the assessment of calibration in the validation, with whichever of the plot, slope and intercept is lacking.
        not_reported_request: Please compare predicted with observed risk in held-out data, giving a calibration plot with its slope and intercept.
        strength: The calibration of the predictions is assessed.
        derive: {yes: calibration-result}
        passes_with: metrics/22
      - id: portable
        title: Use in other settings
        question: Does the paper give a realistic account of where else the model could, and could not, be used?
        options: graded
        why: A model that depends on local codes, one language or one scanner may not even run elsewhere.
        where: The limitations, and whether the formula, code or model is available.
        good: The full model is published, with a warning that it is untested in children and in primary care.
        bad: A model built on one hospital's own billing codes, called "readily deployable anywhere".
        problem: The paper does not give a realistic account of where else the model would work, so readers may apply it where it does not.
        request: Please say what another site would need in order to use the model, and where it should not be expected to work.
        partly_problem: The paper says little about where else the model would work.
        not_reported_request: Please say what another site would need in order to use the model, and where it should not be expected to work.
      - id: simplification
        title: Simplification of the model
        question: Did the authors check whether a smaller model would do nearly as well?
        why: A handful of predictors often gives most of the performance, and is easier to collect, check and explain.
        how: Not applicable if the model is already simple.
        where: Secondary analyses. Look for a reduced model, or a plot of performance against the number of predictors.
        good: '"Ten predictors gave an AUC of 0.76, against 0.77 with all 300."'
        bad: A model that needs 1,000 inputs, with no smaller version tried.
        problem: No simpler version of the model was examined, so it is unknown whether all its predictors are needed.
        request: Please show how performance changes with fewer predictors.
        not_reported_request: Please show how performance changes with fewer predictors.

  - id: external-validation
    title: External validation
    items:
      - id: external-validation
        title: External validation
        question: Was the finished model tested on data from another place or a later period?
        quick: yes
        why: Performance usually falls when the patients, staff and equipment change. A random split of one data set is not external validation, whatever the paper calls it.
        where: The methods. Check where the "validation" data came from, and that the model was not refitted to them.
        good: Built at a university clinic, and then applied unchanged at a community clinic.
        bad: A random 30% of the same patients, called "an independent validation cohort".
        problem: The model has not been tested on data from an independent source, so its performance elsewhere is unknown.
        request: Please validate the model at another institution, or limit the conclusions to the setting studied.
        not_reported_request: Please say where the validation data came from, and how they differ from the development data.
        strength: The model was tested on data from another place or period.
        rules: no-external-validation
        derive: {yes: main-model-on-new-data, no: flag no-external-validation}
      - id: change-reported
        title: Change in performance on new data
        question: Can you see how much performance changed on the new data?
        why: The size of the drop shows how well the model travels.
        how: Answer yes if both figures are given. A drop is usual, and is no fault.
        where: The results for the development data and for the new data, on the same measure.
        good: '"The AUC fell from 0.90 in cross-validation to 0.80 in the new clinic."'
        bad: The AUC for the development data, but only accuracy for the new data.
        problem: Performance on the new data is not reported in a form that can be compared with that in development, so readers cannot see how well the model carries over.
        request: Please report the same measures, side by side, for internal and external validation.
        not_reported_request: Please report the same measures, side by side, for internal and external validation.
        derive: {not-applicable: external-validation is no, yes: [flag validation-gap, passed validation-gap]}
      - id: still-useful
        title: Usefulness on new data
        question: Is the model still clinically useful on the new data or, if not, do the authors say so?
        why: The result on new data is the best guide to practice, so the conclusions should rest on it.
        how: Answer yes for an honest report of a model that did not hold up.
        where: Set the external result against the abstract's conclusion.
        good: '"At 60% accuracy in the new trial, the model is not yet ready to guide treatment."'
        bad: An abstract that quotes the internal AUC of 0.91, and leaves out the external 0.62.
        problem: The conclusions claim more than the performance on new data supports, although that is the best guide to practice.
        request: Please lead with the result on new data, and base the claims of clinical usefulness on it.
        not_reported_request: Please discuss whether the performance on new data is good enough for the intended use.
        rules: validation-gap
        derive: {not-applicable: external-validation is no}
      - id: change-explained
        title: Reasons for the change on new data
        question: If performance changed on the new data, do the authors look into why?
        options: graded
        why: The reason tells readers whether the model might work in their own setting.
        how: Not applicable if performance hardly changed.
        where: A table that compares the two samples, and the discussion.
        good: The new clinic is shown to have milder cases and more comorbidity, and results are given for each group.
        bad: The AUC falls from 0.88 to 0.70, and the discussion does not mention it.
        problem: The paper does not explore why performance changed on the new data, so readers cannot tell what to expect in their own setting.
        request: Please compare the two samples, and discuss which differences could explain the change.
        partly_problem: The change in performance on the new data is only partly explored.
        partly_request: Please compare the two samples, and test the explanations that the data allow.
        not_reported_request: Please compare the two samples, and discuss which differences could explain the change in performance.
        rules: validation-gap
        derive: {not-applicable: external-validation is no}
        propose: {not-applicable: passed validation-gap}
      - id: confounders
        title: Confounding
        question: Is the model safe from confounders, such as age, site, medication or a change over time?
        also_asked_as: Is it unlikely that the model relies on a confounder, such as age, site or medication, or on a change over time?
        options: safeguard
        why: A model uses any shortcut that separates the groups. Shortcuts fail when practice changes, or when the groups no longer differ in that way.
        where: Compare the outcome groups in Table 1, and the years in which each was collected. Look for results by site, age or year.
        good: Groups of similar age from the same years, with performance shown for each site.
        bad: Patients with an average age of 68, against controls with an average age of 45.
        problem: The outcome groups may differ in ways other than the outcome, and the model may be relying on such a difference.
        request: Please report performance within levels of the likely confounders (such as age, site and period), and compare it with a model that uses those alone.
        partly_problem: Other differences between the outcome groups are only partly ruled out, so the model may owe some of its performance to them.
        partly_request: Please show whether performance holds among people who are alike in the likely confounders, such as age, severity and setting.
        not_reported_request: Please show that the performance does not rest on a confounder, such as age or the period of collection.
        reasons:
          - {id: age, label: age}
          - {id: sex, label: sex}
          - {id: illness, label: general health, which: 'Which conditions?'}
          - {id: treatment, label: treatment}
          - {id: setting, label: where or when they were recruited}
          - {id: handling, label: how their data were collected}
        named_problem: The model may owe some of its performance to other differences between people with and without the outcome, such as {}.
        named_request: Please report performance among people who are comparable, and show how much the model adds to this information alone.

  - id: credibility
    title: Credibility of the comparison
    items:
      - id: realistic-controls
        title: Choice of comparison group
        question: Were the people without the condition like those a clinician must tell apart from cases, and not healthy volunteers?
        options: safeguard
        quick: yes
        why: Telling clear cases from healthy people is easy. In a clinic everyone has symptoms, so such a "distilled" sample greatly overstates performance.
        where: Recruitment. Be wary when cases and controls came by different routes.
        good: Everyone referred for mood problems, whatever the final diagnosis.
        bad: Inpatients with bipolar disorder, against staff screened to have no psychiatric history.
        problem: Clear cases were compared with healthy controls, which is an easier task than clinicians face and tends to overstate performance.
        request: Please present the results as an upper limit for clinical use, unless they can be repeated in consecutive people from the intended setting.
        partly_problem: Some of the people without the condition were healthy controls, who are easier to tell from cases than a clinic's patients are.
        partly_request: Please report performance without the healthy controls too.
        not_reported_request: Please describe how the people without the condition were recruited, and which other diagnoses they had.
        strength: The comparison group is clinically realistic.
        rules: distilled-sample
        derive: {no: flag distilled-sample, yes: sample-not-distilled, not-reported: sample-unclear}
      - id: independent-sources
        title: Sources of predictors and outcome
        question: Do the predictors and the outcome come from different informants, instruments or records?
        options: safeguard
        why: Two measures from one source agree partly because of the source. Someone who ticks many boxes on one questionnaire will tick many on the next.
        where: The measures section. Note who supplied the predictors, and who supplied the outcome.
        good: A parent's questionnaire, used to predict a diagnosis made at an independent interview.
        bad: Self-rated sleep and mood, used to predict self-rated depression in the same survey.
        problem: The predictors and the outcome come from the same source, so some of their agreement is built in.
        request: Please report performance against an outcome from an independent source, or discuss how far this could inflate it.
        partly_problem: Some predictors come from the same source as the outcome, so part of their agreement may be built in.
        partly_request: Please report performance without those predictors too.
        not_reported_request: Please say who or what supplied the predictors and the outcome.
        rules: shared-method
        derive: {no: flag shared-method, yes: method-not-shared, not-reported: method-unclear}
      - id: reference-reliable
        title: Reliability of the outcome
        question: Was the outcome established by a sound method that is known to be reliable?
        options: graded
        why: A model is trained on, and scored against, the outcome labels. If those are often wrong, good performance means only that it copies their errors.
        where: The outcome or reference standard in the methods. Look for agreement between raters (kappa), or a check of codes against records.
        good: A structured interview, with a kappa of 0.85 between independent raters; or death, from a national register.
        bad: A single billing code, never checked against the notes.
        problem: The method of establishing the outcome is not shown to be reliable, so the model may be reproducing its errors.
        request: Please give evidence that the outcome labels are reliable, such as agreement between raters or with a better source, and discuss how errors in them affect the results.
        partly_problem: The evidence that the outcome was established reliably is incomplete, so the model may be reproducing some errors.
        not_reported_request: Please describe how the outcome was established, and how reliable that method is.
        reasons:
          - id: records
            label: From codes or routine records, unchecked
            problem: I found no evidence that the outcome is recorded accurately, so the model may be learning what gets recorded.
            request: Please check a sample against a better source, or cite such a check.
          - id: raters
            label: Judged, with no inter-rater agreement given
            problem: I found no measure of agreement between those who judged the outcome.
            request: Please give one for at least a sample, since it limits how well any model can do.
          - id: self-report
            label: Self-report, or a cut-off on a scale
            problem: The outcome is a self-report or a cut-off on a scale, which is not the same as a clinical diagnosis or event.
            request: Please give evidence of its validity, and name it accordingly in the title and conclusions.
            plain: yes
          - id: proxy
            label: A proxy, composite or loose definition
            problem: I am not convinced that the outcome{which} captures what matters clinically.
            request: Please justify its definition, and show whether the model's performance holds under another.
            which: Which outcome?
          - id: unblinded
            label: Judged with the predictors in view
            problem: Those who established the outcome could see the predictors, so part of the agreement between the two may be built in.
            request: Please report performance against outcomes that were assessed blind, or discuss this bias.
          - id: unequal
            label: Not established alike for everyone
            problem: I could not see that the outcome was established in the same way for everyone, so some cases may have been counted as non-cases.
            request: Please say how many people were assessed in each way, and discuss the likely bias.
        strength: The outcome was established by a sound and reliable method.
        passes_with: [probast-ai/dev-3.1, metrics/3]
      - id: reference-blind
        title: Blinding of the outcome
        question: Was the outcome established without knowledge of the predictors or of the model's result?
        options: safeguard
        why: An assessor who has seen the test score tends to agree with it.
        how: Answer yes for an outcome that needs no judgement, such as death.
        where: The procedures. Look for "blind" or "masked".
        good: '"Interviewers had no access to the questionnaire scores."'
        bad: A consensus diagnosis that drew on all the data, the predictors included.
        problem: Those who established the outcome could see the predictors, which can inflate their agreement.
        request: Please report performance against outcomes that were assessed blind, or discuss the likely size of this bias.
        partly_problem: Those who established the outcome were only partly blind to the predictors, which can inflate their agreement.
        not_reported_request: Please say whether those who established the outcome were blind to the predictors and to the model's output.
        strength: The outcome was assessed blind to the predictors.
        passes_with: probast-ai/dev-3.3
        fails_with: quadas-2/3.2
      - id: verification-weighted
        title: Weighting of a verified subsample
        question: If only some people had the outcome verified, were the results weighted back to the whole sample?
        options: safeguard
        why: When most screen-positives but few screen-negatives get the full assessment, unweighted results overstate sensitivity and understate specificity.
        how: Not applicable if everyone was assessed.
        where: The flow diagram. Compare the number screened with the number given the reference standard.
        good: All screen-positives and one in ten screen-negatives were interviewed, and each of the latter counted ten times.
        bad: Accuracy computed only among those who were sent for biopsy.
        problem: Only a selected subsample had the outcome verified and the results are not weighted back, which biases sensitivity and specificity.
        request: Please weight the results by each person's chance of being verified, or use multiple imputation for the unverified.
        partly_problem: The results allow only in part for the selection of those whose outcome was verified.
        not_reported_request: Please say whether everyone received the reference standard and, if not, how those who did were chosen.

  - id: timing
    title: Timing and follow-up
    items:
      - id: prediction-moment
        title: Moment of prediction
        question: Does the paper say when the prediction is made and how far ahead it looks, and does the design keep to that?
        options: graded
        why: A warning is useful only while there is time to act. Without the moment and the horizon, nobody can tell which data were allowed, or whether the model foresees the outcome or only notices it.
        how: For a diagnosis, the point in the work-up is enough.
        where: The definition of the outcome, and any timeline figure. Look for "index date", "time zero", "prediction window" or "horizon".
        good: '"At discharge, we predicted readmission within the next 30 days."'
        bad: '"The model predicts sepsis from data recorded during the stay."'
        problem: The moment of prediction and its horizon are not clearly defined, so readers cannot tell how much warning the model would give.
        request: Please state when the prediction is made, which period supplies the predictors, and the period in which the outcome is counted.
        partly_problem: The moment of prediction and its horizon are only partly defined, so readers cannot tell what would be known when the model is used.
        partly_request: Please state when the prediction is made relative to the outcome, and report performance without anything that was recorded later.
        not_reported_request: Please state when the prediction is made, which period supplies the predictors, and the period in which the outcome is counted.
        reasons:
          - id: moment
            label: When the prediction is made is unclear
            problem: I could not tell at what point in care the prediction is made, and so what would be known by then.
            request: Please state it, and use only what is known at that point.
          - id: horizon
            label: How far ahead it looks is unclear
            problem: I could not tell how far ahead the model looks, and so how much warning it would give.
            request: Please state the period in which the outcome is counted.
          - id: too-late
            label: It claims to foresee, from data taken at or after the outcome
            problem: The predictors were collected at or after the time of the outcome, so the study shows that the outcome can be recognised, and not that it can be foreseen.
            request: Please use earlier data, or withdraw the claims of prediction and early detection.
          - id: after-start
            label: A predictor, such as treatment received, is known only later
            problem: Some of the information used{which} appears to become known only after follow-up has begun. It could not be used at the start, and it gives away part of what happened next.
            request: Please leave it out, or make clear that the prediction is made at that later time, for those still at risk then.
            which: Which predictor?
          - id: after-test
            label: Some were measured after the reference test or treatment
            problem: In some people the predictors were measured after a test or treatment{which} that could have changed them.
            request: Please give the number of such people in each outcome group, and report performance without them.
            which: Which test or treatment?
        strength: The moment of prediction and its horizon are clearly defined.
      - id: same-moment
        title: Timing for cases and controls
        question: Was the moment of prediction set in the same way for people with and without the outcome?
        options: safeguard
        why: If cases are sampled just before their event and controls at some other time, the model can tell the two moments apart. In practice nobody knows when the event will come, so that moment cannot be chosen.
        how: Yes if all are scored at one point, such as admission or a diagnostic visit.
        where: How the index date or the window of data was chosen for each group.
        good: Everyone scored 24 hours after admission, whatever happened later.
        bad: The six hours before the arrest for cases, and the six hours before discharge for controls.
        problem: The predictors were not measured at the same point in care in people with and without the outcome, so the model may be recognising that difference.
        request: Please give the timing for each group, and report performance with one timing for everyone, chosen without regard to the outcome.
        partly_problem: The moment of prediction was not set in quite the same way for people with and without the outcome, which may inflate performance.
        not_reported_request: Please say whether the predictors were measured at the same point in care in people with and without the outcome.
        strength: The moment of prediction was set in the same way for everyone.
      - id: repeated-predictions
        title: Repeated predictions and false alarms
        question: If the model scores a person again and again, is performance given per person, with the false alarms over time?
        options: graded
        why: A specificity of 95% for each hourly prediction can mean a false alarm for every patient every day. Counting each prediction as a separate case also makes the results look more precise than they are.
        how: Not applicable if each person is scored once.
        where: The unit of analysis. Look for alarms per patient-day, the number of alerts for each true case, and the warning time.
        good: '"The model flagged 71% of events, a median of five hours ahead, with 0.4 false alarms per patient-day."'
        bad: One AUC over two million hourly predictions, and nothing more.
        problem: The model scores each person repeatedly, but its performance is not given per person or over time, so the burden of false alarms is unknown.
        request: Please report the share of events that were flagged in time, the warning given, and the false alarms per person and unit of time.
        partly_problem: The burden of false alarms from repeated predictions is only partly shown.
        partly_request: Please complete it, so that readers have the events flagged in time, the warning given, and the false alarms per person and unit of time.
        not_reported_request: Please say how often each person is scored and, if more than once, give the false alarms per person and unit of time.
        strength: The false alarms that repeated predictions would cause are reported.
      - id: censoring
        title: Censoring and competing risks
        question: If people were followed over time, does the analysis allow for those lost early, and for events such as death that rule out the outcome?
        options: safeguard
        why: Someone who left or died early had less chance to have the outcome. Counting them as free of it understates the risk, dropping them distorts the sample, and treating a death as mere loss to follow-up overstates the risk.
        how: Not applicable if the outcome is known for everyone, as for a diagnosis or death in hospital.
        where: Follow-up and the statistical analysis. Look for "censored", "lost to follow-up" and "competing risk".
        good: A survival model for dementia, with death as a competing risk.
        bad: Five-year recurrence as yes or no, with people followed for one year counted as no.
        problem: The analysis does not allow for incomplete follow-up or for competing events, so the predicted risks and the measures of performance may be biased.
        request: Please use methods that allow for loss to follow-up and for competing events, both in fitting and in testing the model.
        partly_problem: The analysis allows only in part for incomplete follow-up and competing events, so the predicted risks may be biased.
        partly_request: Please allow for both in fitting and in testing the model, or show that they do not change the results.
        not_reported_request: Please say how many people were lost to follow-up, and how the analysis dealt with them.
        reasons:
          - id: lost
            label: Those lost to follow-up were left out
            problem: People who were lost to follow-up were left out, although their outcomes may differ from the others'.
            request: Please compare them with those analysed, and show whether including them changes the results.
            plain: yes
          - id: counted
            label: Those lost were counted as free of the outcome
            problem: People whose follow-up ended early were counted as free of the outcome, which understates the risks.
            request: Please use methods for censored data, in fitting and in testing.
          - id: competing
            label: Death or another competing event is ignored
            problem: A competing event{which} is not allowed for, so the predicted risks may be too high.
            request: Please say how often it occurred, and treat it as a competing risk.
            which: Which event?
        strength: The analysis allows for incomplete follow-up.

  - id: conclusions
    title: Benefit and conclusions
    items:
      - id: subgroups
        title: Performance in subgroups
        question: Is performance shown for the groups in which it might differ, such as by sex, age, ethnicity or site?
        options: graded
        why: A good overall result can hide a poor one in a smaller group, who would then bear most of the errors.
        how: Not applicable if the sample is too small to divide.
        where: Secondary analyses and the supplement. Look for "subgroup", "stratified" or "fairness".
        good: The AUC and calibration for each sex, age band and ethnic group, with confidence intervals.
        bad: One overall AUC for a skin-lesion model, with no results by skin tone.
        problem: Performance is not shown for the main subgroups, so it is unknown whether the model serves some patients worse than others.
        request: Please report performance by sex, age and any other relevant subgroup, with confidence intervals.
        partly_problem: The results for subgroups are incomplete.
        partly_request: Please make sure that each relevant subgroup has its result, with the number of cases and a confidence interval.
        not_reported_request: Please report performance by sex, age and any other relevant subgroup, with confidence intervals.
        strength: Performance is examined in subgroups.
      - id: clinical-benefit
        title: Clinical benefit
        question: Does the paper assess whether acting on the model would do more good than present practice?
        options: graded
        why: A higher AUC need not change a single decision. Benefit depends on the cases found and the false alarms raised, at a threshold that clinicians would use.
        how: Not applicable to early work that makes no claim of clinical use.
        where: Look for a decision curve, net benefit, the consequences per 1,000 patients, or a trial of the model in use.
        good: A decision curve against treating everyone and against the usual score, over the thresholds used in practice.
        bad: '"With an AUC of 0.84, the model will improve patient outcomes."'
        problem: The paper does not weigh the benefits of using the model against its harms, so its clinical value is unknown.
        request: Please show what would be gained by acting on the model, for example with a decision curve, or temper any claims of clinical value.
        partly_problem: What would be gained by acting on the model is only partly shown.
        partly_request: Please extend the assessment of clinical benefit to the range of thresholds that clinicians would use.
        not_reported_request: Please show what would be gained by acting on the model, for example with a decision curve, or temper any claims of clinical value.
        strength: The clinical consequences of using the model are examined.
      - id: conclusions-supported
        title: Support for the conclusions
        question: Do the title, abstract and conclusions stay within what the results show?
        options: graded
        why: Most readers see only the abstract. The usual overstatements are to call a model ready for use, to call it better without a fair comparison, and to read its predictors as causes.
        where: Set the last sentences of the abstract and of the discussion against the main table of results.
        good: '"The model did moderately well in one hospital, and needs testing elsewhere before use."'
        bad: '"This tool can be deployed to guide treatment", after cross-validation in 90 patients.'
        problem: The conclusions go beyond what the results show, so readers may take the model to be better established than it is.
        request: Please reword these claims to match the design and the results.
        partly_problem: In places the conclusions go further than the results.
        not_reported_request: Please state what can be concluded from these results, and what remains to be shown.
        reasons:
          - id: use
            label: claim a use in care that has not been shown
            request: A benefit to patients would need a study of the model in use.
            which: Which use?
          - {id: performance, label: overstate the performance, which: 'Against which result?'}
          - {id: reach, label: reach beyond the people or setting studied, which: 'To whom?'}
          - id: superior
            label: assert an unproven advantage over another method
            request: Any claim to do better than another method needs the difference on the same people, with its confidence interval.
            which: Over which method?
          - id: causes
            label: read causes or treatment effects into the predictors
            request: A good predictor need not be a cause, and changing it need not change the outcome.
            which: Which claim?
          - id: best
            label: rest on a more favourable result than the strictest test gave
            request: The abstract should lead with the result of the strictest test.
            which: Which test?
        named_problem: The conclusions {}.
        strength: The conclusions keep to what the results show.

  - id: availability
    title: Code, data and model
    items:
      - id: code-available
        title: Availability of the code
        question: Can readers get the code of the analysis?
        options: graded
        why: The methods never hold every step, and leakage is often visible only in the code.
        how: Answer partly for "on request", or if only some of the code is shared.
        where: The availability statements, usually just before the references.
        good: A link to an archived repository, with the preprocessing, training and evaluation.
        bad: '"Analyses were done in Python", with no code.'
        problem: The code is not openly available, so the analysis cannot be checked or repeated.
        request: Please deposit the code for preprocessing, training and evaluation in a public archive, or explain why that is not possible.
        not_reported_request: Please say whether and where the code of the analysis is available.
        strength: The code is available.
      - id: data-available
        title: Availability of the data
        question: Can others get the data, or is there a good reason why not?
        options: graded
        why: Patient data often cannot be made public, but others need to know whether they can apply for them, and to whom.
        how: Answer yes for controlled access by a stated route, and partly for a bare "on request".
        where: The data availability statement.
        good: A public data set with its version; or a named committee that considers applications.
        bad: '"The data are not available", with no reason.'
        problem: No clear route to the data is given, so others cannot verify the results.
        request: Please say how others can obtain the data and on what terms, or why they cannot.
        not_reported_request: Please say how others can obtain the data and on what terms, or why they cannot.
        strength: The paper says how the data can be obtained, or why they cannot.
      - id: model-available
        title: Availability of the model
        question: Could someone else compute the model's prediction for a new patient?
        options: graded
        why: Nobody can test or use a model that they cannot run. Neither a list of predictors nor the code for training gives the fitted model.
        how: Not applicable if the paper tests a model that is published elsewhere.
        where: Look for the full equation with its intercept, a nomogram, a calculator, or a file of the trained model.
        good: Every coefficient and the intercept; or the trained weights, with an example of their use.
        bad: A chart of the 20 most important predictors, and nothing more.
        problem: The fitted model is not made available, so others cannot validate or use it.
        request: Please provide the fitted model, as a full equation, a file or a calculator, or state the terms on which it can be obtained.
        not_reported_request: Please provide the fitted model, as a full equation, a file or a calculator, or state the terms on which it can be obtained.
        strength: The fitted model is available for others to test.
