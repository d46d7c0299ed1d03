/** The shapes of what the API sends and takes. Types only: the browser never loads this file. */

/**
 * @typedef {number | string | boolean} Label
 * @typedef {[number, number]} Range
 * @typedef {{x: Range, y?: Range | null}} Bounds
 * @typedef {{label: Label, score: number}} Leaf
 * @typedef {{feature: number, threshold: number, left: Learner, right: Learner}} Split
 * @typedef {Leaf | Split} Learner
 * @typedef {{feature?: number, threshold?: number, left?: Label, right?: Label, label?: Label}} Stump
 * @typedef {{error?: number, alpha?: number, weights?: number}} Rounding
 */

/**
 * @typedef {object} Request
 * @property {string} [dataset]
 * @property {number} [size]
 * @property {number} [noise]
 * @property {number} [flip]
 * @property {number} [test_share]
 * @property {number} [seed]
 * @property {number[][]} [points]
 * @property {Label[]} [labels]
 * @property {number[][]} [test_points]
 * @property {Label[]} [test_labels]
 * @property {string[]} [feature_names]
 * @property {Bounds} [bounds]
 * @property {number} [rounds]
 * @property {boolean} [stop_at_zero_error]
 * @property {string} [algorithm]
 * @property {number} [depth]
 * @property {string} [criterion]
 * @property {number} [learning_rate]
 * @property {number} [grid]
 * @property {number[]} [sample_weights]
 * @property {Rounding} [rounding]
 * @property {Label[]} [classes]
 * @property {(Stump & {round: number})[]} [picks]
 * @property {Stump[]} [candidates]
 */

/**
 * @typedef {object} Options
 * @property {number} rounds
 * @property {boolean} stop_at_zero_error
 * @property {string} algorithm
 * @property {number} depth
 * @property {string | null} criterion
 * @property {number} learning_rate
 * @property {number | null} grid
 * @property {Rounding | null} rounding
 */

/**
 * @typedef {object} Curve
 * @property {number} feature
 * @property {Label | null} left
 * @property {Label | null} right
 * @property {number[]} thresholds
 * @property {number[]} errors
 * @property {number[]} ties
 */

/** @typedef {{lowest: number, curves: Curve[], stumps: (Stump & {error: number, tied: boolean})[]}} CandidateErrors */

/**
 * @typedef {object} WorksheetRow
 * @property {number} weight
 * @property {string | null} weight_fraction
 * @property {Label} vote
 * @property {boolean} correct
 * @property {number | null} unnormalised
 * @property {number} new_weight
 * @property {string | null} new_weight_fraction
 * @property {number} score
 * @property {Label} prediction
 */

/**
 * @typedef {object} Round
 * @property {number} round
 * @property {Learner} learner
 * @property {number} error
 * @property {number | null} alpha
 * @property {number | null} z
 * @property {number} train_error
 * @property {number | null} test_error
 * @property {number | null} exp_loss
 * @property {number | null} z_product
 * @property {number | null} edge_bound
 * @property {Range | null} threshold_range
 * @property {string} [packed_weights]
 * @property {(Bounds & {label: Label})[] | null} [regions]
 * @property {CandidateErrors | null} [candidate_errors]
 * @property {{error_fraction: string | null, rows: WorksheetRow[]}} [worksheet]
 */

/** @typedef {"packed_weights" | "worksheet" | "candidate_errors" | "regions"} Part */

/**
 * @typedef {object} Result
 * @property {Label[]} classes
 * @property {string} stop_reason
 * @property {number[]} initial_weights
 * @property {Bounds} bounds
 * @property {Options} options
 * @property {Round[]} rounds
 * @property {string[] | null} [feature_names]
 * @property {number[][]} [points]
 * @property {Label[]} [labels]
 * @property {number[][] | null} [test_points]
 * @property {Label[] | null} [test_labels]
 */

/**
 * @typedef {object} Dataset
 * @property {string} name
 * @property {string | null} source
 * @property {boolean} generated
 * @property {number} classes
 * @property {Request | null} parameters
 * @property {Request} options
 * @property {string} preview Three characters a point: across, up and class, each counted from "0".
 */

/** @typedef {{data: Record<string, any>[], layout: Record<string, any>}} Figure */

export {};
