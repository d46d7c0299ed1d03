/** What the API takes and gives. scripts/write_types.py writes this file; no browser loads it. */

/**
 * The box that the regions tile. With one feature there is no `y`.
 * @typedef {object} Bounds
 * @property {[number, number]} x
 * @property {[number, number] | null} [y]
 */

/**
 * With one feature there is no `y`.
 * @typedef {object} Box
 * @property {[number, number]} x
 * @property {[number, number]} [y]
 */

/**
 * @typedef {object} CandidateErrors
 * @property {number} lowest
 * @property {ErrorCurve[]} curves
 * @property {CandidateStump[]} stumps
 */

/**
 * A constant stump has a `label`; any other has the fields of a split.
 * @typedef {object} CandidateStump
 * @property {boolean | number | string} [label]
 * @property {number} [feature]
 * @property {number} [threshold]
 * @property {(number | string)[]} [categories]
 * @property {"left" | "right"} [missing]
 * @property {boolean | number | string} [left]
 * @property {boolean | number | string} [right]
 * @property {number} error
 * @property {boolean} tied
 */

/**
 * @typedef {object} Catalogue
 * @property {CatalogueEntry[]} datasets
 */

/**
 * `parameters` are a generator's defaults; `options` are what the page opens the set with.
 * @typedef {object} CatalogueEntry
 * @property {string} name
 * @property {string} title
 * @property {string | null} source
 * @property {boolean} generated
 * @property {number} features
 * @property {number} classes
 * @property {Record<string, any> | null} parameters
 * @property {Record<string, any>} options
 */

/**
 * One cause of a refusal. `msg` is English; `type` is stable, and `ctx` holds the values in `msg`.
 * @typedef {object} Cause
 * @property {(string | number)[]} loc
 * @property {string} msg
 * @property {string} type
 * @property {Record<string, any>} ctx
 */

/**
 * Give `seed` or `problem`; and `answers`, or the `code` that holds them, or neither to begin.
 * @typedef {object} CheckRequest
 * @property {string | null} [seed]
 * @property {TrainRequest | null} [problem]
 * @property {RoundEntries[]} [answers]
 * @property {string | null} [code]
 */

/**
 * `round`, `cell`, `weights` and `stumps` describe where the student now is; all are empty once done.
 * @typedef {object} CheckResponse
 * @property {ProblemStatement} problem
 * @property {boolean} done
 * @property {number | null} round
 * @property {"stump" | "error" | "alpha" | "weights" | null} cell
 * @property {WrongCell | null} wrong
 * @property {number[]} weights
 * @property {(string | null)[]} weight_fractions
 * @property {OfferedStump[]} stumps
 * @property {WorkedRound[]} finished
 * @property {Record<string, any>[]} picks
 * @property {Record<string, any> | null} train
 * @property {Record<string, any>[]} answers
 * @property {string} code
 */

/**
 * The weighted error at each threshold of one feature. `ties` indexes those that tie with the lowest.
 * @typedef {object} ErrorCurve
 * @property {number} feature
 * @property {"left" | "right"} [missing]
 * @property {boolean | number | string | null} left
 * @property {boolean | number | string | null} right
 * @property {number[]} thresholds
 * @property {number[]} errors
 * @property {number[]} ties
 */

/**
 * @typedef {object} ExplainRequest
 * @property {TrainRequest} request
 * @property {number | null} [round]
 * @property {(number[] | (number | string | null)[] | number | string | null)[] | null} [points]
 */

/**
 * A point's score is `base` plus its `contributions`, one for each feature.
 * @typedef {object} ExplainResponse
 * @property {number} round
 * @property {number | number[]} base
 * @property {number[]} importances
 * @property {FeatureCurve[] | null} feature_curves
 * @property {((number | number[])[])[] | null} contributions
 * @property {HardRow[] | MissedRow[]} hardest
 * @property {Scored} train
 * @property {Scored | null} test
 */

/**
 * @typedef {object} ExportRequest
 * @property {TrainRequest} request
 * @property {"worksheet_csv" | "worksheet_latex" | "points_csv" | "run" | "curl" | "python"} kind
 * @property {string} [view]
 * @property {number | null} [round]
 * @property {string} [base_url]
 * @property {boolean} [fractions]
 */

/**
 * Write `text` to `filename` as UTF-8.
 * @typedef {object} ExportResponse
 * @property {string} filename
 * @property {string} media_type
 * @property {string} text
 */

/**
 * `missing` tells whether training met a missing value.
 * @typedef {object} Feature
 * @property {"number" | "category"} kind
 * @property {(number | string)[] | null} categories
 * @property {boolean} missing
 */

/**
 * What a feature adds to the score: up to each of `thresholds`, or for each of `categories`.
 * @typedef {object} FeatureCurve
 * @property {number} feature
 * @property {number[]} [thresholds]
 * @property {(number | string)[]} [categories]
 * @property {(number | number[])[]} scores
 * @property {number | number[] | null} missing
 */

/**
 * @typedef {object} HardRow
 * @property {number} row
 * @property {number} mean_margin
 * @property {number} margin
 */

/**
 * `chosen` names the x, y and label in use. `preview` is the first records, a cell for each column.
 * @typedef {object} ImportResponse
 * @property {((number | string | null)[])[]} points
 * @property {(boolean | number | string)[]} labels
 * @property {string[]} feature_names
 * @property {string | null} label_name
 * @property {Note[]} notes
 * @property {number[] | null} sample_weights
 * @property {((number | string | null)[])[] | null} test_points
 * @property {(boolean | number | string)[] | null} test_labels
 * @property {number[] | null} targets
 * @property {number[] | null} test_targets
 * @property {string[] | null} row_names
 * @property {number[] | null} categorical
 * @property {(boolean | number | string)[] | null} classes
 * @property {Record<string, any> | null} bounds
 * @property {Record<string, any> | null} saved_request
 * @property {string | null} saved_view
 * @property {boolean} has_header
 * @property {Record<string, any>} reading
 * @property {Record<string, any>} menus
 * @property {Record<string, any>[]} columns
 * @property {string[][]} preview
 * @property {Record<string, any>} chosen
 */

/**
 * `scores` are each point's F after the last round.
 * @typedef {object} Key
 * @property {ProblemStatement} problem
 * @property {number[]} initial_weights
 * @property {KeyRound[]} rounds
 * @property {number[]} scores
 */

/**
 * `tied` holds the other stumps that are just as right.
 * @typedef {object} KeyRound
 * @property {number} round
 * @property {OfferedStump} stump
 * @property {number} error
 * @property {string | null} error_fraction
 * @property {number | null} alpha
 * @property {number | null} z
 * @property {number[]} weights
 * @property {(string | null)[]} weight_fractions
 * @property {number[]} mistakes
 * @property {number} train_error
 * @property {OfferedStump[]} tied
 */

/**
 * Give a class list's `seeds`, or one `problem` of your own.
 * @typedef {object} KeysRequest
 * @property {string[]} [seeds]
 * @property {TrainRequest | null} [problem]
 */

/**
 * @typedef {object} KeysResponse
 * @property {Key[]} keys
 */

/**
 * `score` is what the leaf adds to F or, with more than two classes, to its label's total.
 * @typedef {object} LeafInput
 * @property {number} [feature_count]
 * @property {"mean" | "median"} [combine]
 * @property {number} [start]
 * @property {boolean | number | string} label
 * @property {number} score
 */

/**
 * `score` is what the leaf adds to F or, with more than two classes, to its label's total.
 * @typedef {object} Leaf
 * @property {number} [feature_count]
 * @property {"mean" | "median"} [combine]
 * @property {number} [start]
 * @property {boolean | number | string} label
 * @property {number} score
 */

/**
 * A row of targets: its mean absolute residual over the rounds, and its present residual.
 * @typedef {object} MissedRow
 * @property {number} row
 * @property {number} mean_miss
 * @property {number} residual
 */

/**
 * A remark in English, with the `type` and the values (`ctx`) that a translation needs.
 * @typedef {object} Note
 * @property {string} type
 * @property {string} msg
 * @property {Record<string, any>} ctx
 */

/**
 * A constant stump has a `label`; any other has the four fields of a split.
 * @typedef {object} OfferedStump
 * @property {boolean | number | string} [label]
 * @property {number} [feature]
 * @property {number} [threshold]
 * @property {boolean | number | string} [left]
 * @property {boolean | number | string} [right]
 */

/**
 * The caller's stump for one round.
 * @typedef {object} Pick
 * @property {number | null} [feature]
 * @property {number | null} [threshold]
 * @property {(string | number)[] | null} [categories]
 * @property {"left" | "right" | null} [missing]
 * @property {number | string | boolean | null} [left]
 * @property {number | string | boolean | null} [right]
 * @property {number | string | boolean | null} [label]
 * @property {number} round
 */

/**
 * @typedef {object} Points
 * @property {((number | string | null)[])[]} points
 * @property {(boolean | number | string)[]} [labels]
 * @property {number[]} [targets]
 * @property {((number | string | null)[])[] | null} test_points
 * @property {(boolean | number | string)[] | null} [test_labels]
 * @property {number[] | null} [test_targets]
 * @property {string[] | null} feature_names
 */

/**
 * @typedef {object} PredictRequest
 * @property {(number | string | boolean)[]} [classes]
 * @property {(SplitInput | LeafInput | ValueInput)[]} learners
 * @property {(number[] | (number | string | null)[] | number | string | null)[]} points
 */

/**
 * `probabilities` has a column per class; so has `scores`, past two classes.
 * @typedef {object} PredictResponse
 * @property {(boolean | number | string)[]} labels
 * @property {number[] | number[][]} scores
 * @property {number[][]} probabilities
 */

/**
 * @typedef {object} PredictedTargets
 * @property {number[]} targets
 */

/**
 * `stumps` are those on offer in round 1. `rounds` can depend on ties only in a problem of your own.
 * @typedef {object} ProblemStatement
 * @property {string | null} seed
 * @property {number[][]} points
 * @property {(boolean | number | string)[]} labels
 * @property {(boolean | number | string)[]} classes
 * @property {string[]} feature_names
 * @property {Record<string, any>} options
 * @property {number} rounds
 * @property {OfferedStump[]} stumps
 */

/**
 * @typedef {object} RecordRequest
 * @property {string} link
 */

/**
 * `html` goes after /player.html. `left_out` names the views that were too large to record.
 * @typedef {object} RecordResponse
 * @property {string} html
 * @property {string[]} left_out
 */

/**
 * @typedef {object} Refusal
 * @property {Cause[]} detail
 */

/**
 * A rectangle, open below and closed above, in which the ensemble says `label` or `value`.
 * @typedef {object} Region
 * @property {[number, number]} x
 * @property {[number, number]} [y]
 * @property {boolean | number | string} [label]
 * @property {number} [value]
 */

/**
 * `label` against the other classes. Tied scores count as half in `area`.
 * @typedef {object} RocCurve
 * @property {boolean | number | string} label
 * @property {number} area
 * @property {number[]} false_positive_rates
 * @property {number[]} true_positive_rates
 */

/**
 * What the student has filled in for one round, as typed. An empty cell is null or "".
 * @typedef {object} RoundEntries
 * @property {StumpEntry | null} [stump]
 * @property {string | null} [error]
 * @property {string | null} [alpha]
 * @property {(string | null)[]} [weights]
 */

/**
 * A number that does not apply is null. A heavy part that was not asked for is absent.
 * @typedef {object} RoundRecord
 * @property {number} round
 * @property {Split | Leaf | Value} learner
 * @property {number | null} error
 * @property {number | null} alpha
 * @property {number | null} z
 * @property {number | null} train_error
 * @property {number | null} test_error
 * @property {number | null} train_loss
 * @property {number | null} test_loss
 * @property {number | null} oob_error
 * @property {number | null} exp_loss
 * @property {number | null} z_product
 * @property {number | null} edge_bound
 * @property {[number, number] | null} threshold_range
 * @property {number[]} [weights]
 * @property {number[]} [weights_before]
 * @property {string} [packed_weights]
 * @property {number[] | null} [counts]
 * @property {number[] | null} [residuals]
 * @property {number[] | null} [margins]
 * @property {number[] | null} [mistakes]
 * @property {number[] | null} [ensemble_mistakes]
 * @property {Region[] | null} [regions]
 * @property {CandidateErrors | null} [candidate_errors]
 * @property {CandidateStump[] | null} [feature_errors]
 * @property {Worksheet} [worksheet]
 */

/**
 * @typedef {object} Rounding
 * @property {number | null} [error]
 * @property {number | null} [alpha]
 * @property {number | null} [weights]
 */

/**
 * @typedef {object} Scored
 * @property {(number | number[])[]} scores
 * @property {RocCurve[]} roc
 */

/**
 * With `key`, each problem's worked answer takes the place of its blank table.
 * @typedef {object} SheetsRequest
 * @property {string[]} [seeds]
 * @property {TrainRequest | null} [problem]
 * @property {"html" | "latex"} [format]
 * @property {boolean} [key]
 * @property {"en" | "zh"} [lang]
 */

/**
 * `x[feature] <= threshold`, or one of `categories`, goes left. `missing` is the side of a missing value.
 * @typedef {object} SplitInput
 * @property {number} [feature_count]
 * @property {"mean" | "median"} [combine]
 * @property {number} [start]
 * @property {number} feature
 * @property {number} [threshold]
 * @property {(number | string)[]} [categories]
 * @property {"left" | "right"} [missing]
 * @property {SplitInput | LeafInput | ValueInput} left
 * @property {SplitInput | LeafInput | ValueInput} right
 */

/**
 * `x[feature] <= threshold`, or one of `categories`, goes left. `missing` is the side of a missing value.
 * @typedef {object} Split
 * @property {number} [feature_count]
 * @property {"mean" | "median"} [combine]
 * @property {number} [start]
 * @property {number} feature
 * @property {number} [threshold]
 * @property {(number | string)[]} [categories]
 * @property {"left" | "right"} [missing]
 * @property {Split | Leaf | Value} left
 * @property {Split | Leaf | Value} right
 */

/**
 * A `feature` with a `threshold` or the `categories` that go left, or a `label` alone.
 * @typedef {object} Stump
 * @property {number | null} [feature]
 * @property {number | null} [threshold]
 * @property {(string | number)[] | null} [categories]
 * @property {"left" | "right" | null} [missing]
 * @property {number | string | boolean | null} [left]
 * @property {number | string | boolean | null} [right]
 * @property {number | string | boolean | null} [label]
 */

/**
 * `feature`, `threshold`, `left` and `right`; or, for a constant stump, `label` alone.
 * @typedef {object} StumpEntry
 * @property {number | null} [feature]
 * @property {string | null} [threshold]
 * @property {number | string | boolean | null} [left]
 * @property {number | string | boolean | null} [right]
 * @property {number | string | boolean | null} [label]
 */

/**
 * Either `points` with `labels` or `targets`, or a `dataset` with its parameters; then the options.
 * @typedef {object} TrainRequest
 * @property {number | null} [size]
 * @property {number | null} [noise]
 * @property {number | null} [flip]
 * @property {number | null} [test_share]
 * @property {number | null} [seed]
 * @property {string | null} [dataset]
 * @property {(number[] | (number | string | null)[] | number | string | null)[] | null} [points]
 * @property {(number | string | boolean)[] | null} [labels]
 * @property {number[] | null} [targets]
 * @property {(number[] | (number | string | null)[] | number | string | null)[] | null} [test_points]
 * @property {(number | string | boolean)[] | null} [test_labels]
 * @property {number[] | null} [test_targets]
 * @property {string[] | null} [feature_names]
 * @property {string[] | null} [row_names]
 * @property {number} [rounds]
 * @property {boolean | null} [stop_at_zero_error]
 * @property {string | null} [algorithm]
 * @property {number | null} [depth]
 * @property {string | null} [criterion]
 * @property {number} [learning_rate]
 * @property {number | null} [grid]
 * @property {string | null} [loss]
 * @property {"best" | "zero"} [start]
 * @property {number} [subsample]
 * @property {boolean} [resample]
 * @property {number | null} [max_features]
 * @property {number} [random_state]
 * @property {number[] | null} [sample_weights]
 * @property {Rounding | null} [rounding]
 * @property {(number | string | boolean)[] | null} [classes]
 * @property {(number | string)[] | null} [categorical]
 * @property {Pick[] | null} [picks]
 * @property {Stump[] | null} [candidates]
 * @property {Bounds | null} [bounds]
 * @property {("weights" | "regions" | "weights_before" | "mistakes" | "ensemble_mistakes" | "margins" | "candidate_errors" | "feature_errors" | "worksheet" | "packed_weights" | "counts" | "residuals")[]} [include]
 * @property {number[] | null} [include_rounds]
 * @property {"textbook" | "sklearn" | null} [convention]
 * @property {number[] | null} [include_features]
 */

/**
 * The points and their labels or targets are given only for a `dataset`. Targets have no `classes`.
 * @typedef {object} TrainResponse
 * @property {(boolean | number | string)[]} classes
 * @property {Feature[]} features
 * @property {number[]} [held_out]
 * @property {string} stop_reason
 * @property {number[]} initial_weights
 * @property {Box | null} bounds
 * @property {Record<string, any>} options
 * @property {string[] | null} feature_names
 * @property {string[]} [row_names]
 * @property {((number | string | null)[])[]} [points]
 * @property {(boolean | number | string)[]} [labels]
 * @property {((number | string | null)[])[] | null} [test_points]
 * @property {(boolean | number | string)[] | null} [test_labels]
 * @property {number[]} [targets]
 * @property {number[] | null} [test_targets]
 * @property {string} [convention]
 * @property {RoundRecord[]} rounds
 */

/**
 * A leaf of a model of targets. It adds `score` or, in a mean or a median by `alpha`, it says it.
 * @typedef {object} ValueInput
 * @property {number} [feature_count]
 * @property {"mean" | "median"} [combine]
 * @property {number} [start]
 * @property {number} score
 * @property {number} [alpha]
 */

/**
 * A leaf of a model of targets. It adds `score` or, in a mean or a median by `alpha`, it says it.
 * @typedef {object} Value
 * @property {number} [feature_count]
 * @property {"mean" | "median"} [combine]
 * @property {number} [start]
 * @property {number} score
 * @property {number} [alpha]
 */

/**
 * A round's right values. A fraction is given where there is a tidy one; alpha is null at error 0.
 * @typedef {object} WorkedRound
 * @property {number} round
 * @property {OfferedStump} stump
 * @property {number} error
 * @property {string | null} error_fraction
 * @property {number | null} alpha
 * @property {number | null} z
 * @property {number[]} weights
 * @property {(string | null)[]} weight_fractions
 * @property {number[]} mistakes
 * @property {number} train_error
 */

/**
 * @typedef {object} Worksheet
 * @property {string | null} error_fraction
 * @property {WorksheetRow[]} rows
 */

/**
 * One point in one round. A fraction such as "1/8" is given where the weight is a tidy one.
 * @typedef {object} WorksheetRow
 * @property {number} weight
 * @property {string | null} weight_fraction
 * @property {boolean | number | string} [vote]
 * @property {boolean} [correct]
 * @property {number | null} unnormalised
 * @property {number} new_weight
 * @property {string | null} new_weight_fraction
 * @property {number} score
 * @property {boolean | number | string} prediction
 * @property {number} [output]
 * @property {number} [count]
 * @property {number} [residual]
 * @property {number} [loss]
 */

/**
 * `point` counts from 0 and is given for a weight. `type` names the slip, and `msg` explains it.
 * @typedef {object} WrongCell
 * @property {number} round
 * @property {"stump" | "error" | "alpha" | "weights"} cell
 * @property {number | null} point
 * @property {string} type
 * @property {string} msg
 */

/**
 * A field of a moment, as app/links/fields.py declares it.
 * @typedef {object} Field
 * @property {string} name
 * @property {"count" | "number" | "flag" | "choice" | "text" | "language" | "list" | "rows" | "object" | "records" | "bounds" | "runs"} kind
 * @property {"dataset" | "points" | "model" | "display" | "arrival" | "reader" | "guide"} group
 * @property {unknown} default
 * @property {string[]} choices
 * @property {boolean} recordable
 * @property {boolean} in_request
 */

/**
 * A moment without its request.
 * @typedef {object} View
 * @property {number} round
 * @property {"reweigh" | "weigh" | "pick" | "vote"} step
 * @property {"round" | "why" | "table" | "theory" | "model"} view
 * @property {"loss" | "slopes" | "margins" | "votes" | "confusion"} theory
 * @property {"auto" | "plane" | "score"} plot
 * @property {number} across
 * @property {number} up
 * @property {"features" | "curves" | "prediction" | "hardest" | "scores" | "roc"} explain
 * @property {number} feature
 * @property {string} typed
 * @property {"confidence" | "labels"} shade
 * @property {"textbook" | "sklearn"} convention
 * @property {"auto" | "steps" | "1" | "5" | "20" | "60"} speed
 * @property {boolean} fractions
 * @property {boolean} tests
 * @property {boolean} log
 * @property {boolean} autoplay
 * @property {number} point
 * @property {string} lang
 * @property {"" | "light" | "dark"} theme
 * @property {string} hide
 * @property {string} show
 * @property {string} tool
 * @property {string} lesson
 * @property {number} lesson_step
 * @property {string} practice
 * @property {string} answers
 * @property {number} pin_at
 * @property {"test" | "training"} pin_curves
 * @property {TrainRequest[] | null} pin
 */

export {};
