# The words by which drafting reads who was studied and what was predicted. Lists are separated by commas.

# See evidence/phrases.py. A word that is not here is tagged by its ending.
tags:
  p: >-
    patients, participants, subjects, individuals, persons, people, children, adults, adolescents, women, men,
    infants, neonates, newborns, students, veterans, respondents, volunteers, youths, youth, inpatients, outpatients,
    residents, survivors, controls, recipients, donors, pregnancies, mothers, soldiers, employees, workers, smokers,
    beneficiaries, girls, boys, athletes, nurses, twins, carriers, babies, toddlers, undergraduates, population,
    admissions, users
  k: >-
    undergoing, underwent, undergone, undergo, receiving, received, starting, commencing, initiating, attending, attended,
    presenting, presented, admitted, referred, seen, scheduled, requiring, discharged, born, living, taking, visiting,
    suffering, seeking, evaluated, tested, assessed
  # Participles that often describe a noun.
  j: >-
    advanced, generalized, generalised, disordered, elevated, prolonged, impaired, acquired, related, associated,
    induced, delayed, suspected, confirmed, reduced, preserved, localized, localised, ventilated, injured, depressed,
    hospitalized, hospitalised, diagnosed, treated, exposed, infected, traumatized, traumatised, matched, developing
  n: >-
    early, elderly, daily, family, hourly, weekly, screening, breathing, testing, monitoring, bleeding, imaging,
    smoking, eating, functioning, ageing, aging, learning, processing, staging, drinking, nursing, hearing, wheezing,
    grafting, stenting, offspring, teaching, reading, weaning, swallowing, vomiting, poisoning, wellbeing, boosting,
    warning, scoring, united, diabetes, herpes, sciences
  d: a, an, the, our
  e: used
  c: and, or, and/or
  w: with, without
  o: of
  t: to
  f: for
  i: in, at, from, on, among, amongst
  a: after, following
  h: who
  b: was, were, is, are, had, has, have, been
  "0": hundred, thousand, million
  x: >-
    predict, predicts, detect, detects, identify, identifies, improve, improves, distinguish, distinguishes, reveal,
    reveals, enable, enables, remain, remains, provide, provides, show, shows, allow, allows, outperform, outperforms,
    differentiate, differentiates, discriminate, discriminates, classify, classifies, include, includes, develop,
    evaluate, evaluates, assess, assesses, determine, determines, quantify, stratify, compare, calculate, validate,
    could, would, will, should, might, do, does, did, if, whether, how, where, whose, whom, there, they, them, up, out,
    about, around, approximately, nearly, prior, due, well, since, until, towards, toward, like, less, then,
    here, thus, however, no, many, some, several, either, further, available, able, given, taken, drawn, made, took,
    found, met, became, regardless, later, earlier, ahead, comprises, contains, involves, being, next, falls, pre, h, min, rather, diagnose

# Who is in a public data set, by its name as papers print it.
data_sets:
  MIMIC: patients in the MIMIC database
  eICU: intensive care patients in the eICU database
  NHANES: participants in NHANES
  UK Biobank: participants in the UK Biobank
  ADNI: participants in the ADNI study
  SEER: patients in the SEER cancer registries

lists:
  # These say nothing of who the people are.
  undescriptive: >-
    consecutive, consecutively, eligible, unique, distinct, individual, total, study, new, additional, remaining,
    selected, monitoring, propensity-matched, chosen, single, proven, comprised, included, enrolled, recruited, independent, separate, different, large, real, real-world, de-identified,
    deidentified, human, unselected, retrospective, prospective, case, training, validation, test, final, entire,
    whole, overall, random, randomly, patient, target, same, specific, certain, multiple, diverse, respective
  anyone: >-
    patients, participants, subjects, individuals, persons, people, population, users, respondents, volunteers, controls,
    admissions, adult, adults, male, female
  # Participles that tell of people's care, besides those tagged k.
  care: hospitalized, hospitalised, diagnosed, treated, exposed, infected, used, screened
  # What a paper counts that does not describe its people.
  records: >-
    scans, images, eegs, ecgs, electrocardiograms, recordings, radiographs, slides, notes, photographs, mammograms,
    biopsies, surgeries, visits, hospitalizations, hospitalisations, records, studies, lesions
  # These are a setting if they have a name.
  sources: study, trial, database, dataset, cohort, warehouse
  tasks: prediction, detection, diagnosis, screening, forecasting, classification, recognition
  # These may follow an outcome's name, and are no part of it.
  trailing: >-
    occurrence, presence, patterns, risk, risks, status, cases, case, onset, diagnoses, incidence, episodes, probability, model, models, score,
    diagnostic, patient, prognostication, rates
  # The last word of where people were found.
  settings: >-
    hospital, hospitals, center, centers, centre, centres, clinic, clinics, unit, units, icu, icus, department,
    departments, laboratory, care, survey, biobank, registry, ward, wards, practices, institutions, initiative, room,
    ed, picu, nicu, homes, schools
  # These need "of" or "to" and what follows, to say what is predicted.
  relational: >-
    response, responses, progression, conversion, transition, need, severity, level, levels, length, recurrence, result,
    results, outcome, outcomes, deterioration, change, changes, duration, resistance, admission, readmission, mortality, survival, death, metastasis, transfer, return, loss,
    failure, success, stage, grade, type, types, subtypes, symptoms, course, use, withdrawal, remission, relapse, time,
    adherence, exacerbation, exacerbations, prognosis, improvement, efficacy, degree, complications, aspects,
    signs
  # A phrase of only these names no outcome.
  vague: >-
    real-time, daily, accurate, automated, automatic, early, future, risk, risks, high, low, higher, high-risk, low-risk,
    outcome, outcomes, result, results, model, models, performance, accuracy, factors, factor, features, feature,
    predictors, predictor, variables, biomarkers, biomarker, markers, marker, signatures, signature, patterns, data,
    differences, cases, case, status, clinical, patient, individual, disease, diseases, events, event, prediction,
    predictions, detection, diagnosis, classification, screening, prognostication, score, scores, value, values, ability, power, tool,
    algorithm, algorithms, method, methods, approach, system, groups, group, probability, probabilities, important,
    significant, potential, novel, new, key, best, relevant, independent, associated, related, different, specific,
    machine, learning, deep, robust, reliable, better, timely, rapid, noninvasive, non-invasive, personalized,
    individualized, dynamic, long-term, short-term, binary, positive, negative, level, type, time, change, changes,
    transition, need, severity, response, progression, stage, use, development, presence, analysis, study, research,
    diagnostic, prognostic, predictive, expert-level, differential, final, overall, discrimination, continuous, samples,
    subgroups, characteristics, information, validation, assessment, stratification, medical, health, multiple, optimal,
    primary, main, care, outpatient, inpatient, simple, intensity, associations, generalizability
  known_abbreviations: icu, icus, covid-19, sars-cov-2, eeg, eegs, ecg, ecgs, mri, ct, hiv, us, uk, psa, dna, psg, car-t, pet
  # The last word of what predicts, in the singular.
  means: >-
    biomarker, marker, signature, factor, feature, predictor, variable, gene, data, dataset, record, note, image, signal,
    tool, algorithm, method, approach, system, framework, performance, accuracy, site, peak, pattern, characteristic,
    cluster, subgroup, group, ability, value, analysi, technique, application, task, set, cohort, sample, diary, purpose, indicator, nomogram, cause, recording, association, mechanism, role
  # A clause with one of these tells of the records or the method, and not of the people.
  about_data: >-
    data, available, complete, missing, measurements, records, information, follow-up, mean, median, average, age,
    networks, network, learning, model, models, accuracy, auc, sensitivity, features, samples, results, outcome,
    outcomes, consent, training, validation, set, cohort, use, aim, train, patient, recorded, january, june, july
  treatments: dialysis, hemodialysis, haemodialysis, ventilation, therapy, treatment, surveillance, chemotherapy, support
  illnesses: >-
    disease, diseases, disorder, disorders, syndrome, cancer, stroke, failure, injury, illness, sepsis, epilepsy, diabetes,
    depression, schizophrenia, infarction, hemorrhage, haemorrhage, pneumonia, covid-19, asthma, dementia, infection,
    fibrillation, hypertension, arrest, trauma, shock, impairment, apnea, apnoea, obesity, autism
