# For each trait of a study, the queries of which any one is a sign of it. They are written as in reported.yaml.
# A false sign costs the reviewer one question, and a missed one may hide a flaw, so these are wide.

imputation:
  - filling_in -genotypes
  - missing ~replacing
  - incomplete ~replacing
rebalancing:
  - resampling -signal
  - resampling imbalance
  - rescaling imbalance
  - balancing -recruiting
  - balanced ~classes -performing
  - balanced ~classes ~using -balanced_score
  - balanced drawn
  - thinned
  - equal_numbers ~drawn
  - drawn ~non_cases
selection:
  - selection
  - narrowing
  - feature ~picked
  - marker ~picked
  - screened ~picked
  - significant ~entered
  - important ~feature
tuning:
  - search
  - setting -people  # Trials have a dropout rate too.
  - tuned
  - parameter ~chosen -feature
  - tunable
several-rows:
  - repeatable ~number
  - repeatable ~several
  - repeatable ~people
  - each_person ~several
  - by_person
  - repeated_measures
  - scored_again
  - recurring
follow-up:
  - survival_model
  - followed
  - later_event
  - progression ~foreseeing
  - years_ahead ~risk_of
repeated-predictions:
  - scored_again
  - recurring ~forecasting
case-control:
  - healthy_controls
  - controls
  - comparison_group
  - with_and_without ~recruiting
  - with_and_without ~people
# Signs that an outcome other than plain death is involved. A paper that does not predict death always has the trait.
judged-outcome:
  - raters
  - judged_event
