// What a store throws when it cannot do as it is asked.

/** Its message says why, and is for the user. */
export class Refusal extends Error {}

/** Somebody else has changed what the screen was showing. */
export class Stale extends Error {}

/** There is no such table now. */
export class Gone extends Error {}

/** The server does not answer, or no longer lets this page in. */
export class CutOff extends Error {}
