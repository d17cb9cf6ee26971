import type { Result } from "./structs.js";

/** An error or a warning about the rules. Line 0 means the file as a whole. */
export interface Problem {
    isError: boolean;
    file: string;
    line: number;
    column: number;
    message: string;
}

/** All that the package throws. For rules that do not load, `problems` has every error and warning. */
export class IronstepError extends Error {
    override readonly name = "IronstepError";

    constructor(
        readonly result: Result,
        message: string,
        readonly problems: Problem[] = [],
    ) {
        super(message);
    }
}
