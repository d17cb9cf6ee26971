/* Writes an object of options over a struct that has its defaults. structs.ts says where each goes. */
import { checkNumber, checkRecord, checkType, checkWhole, shown } from "./checks.js";
import { IronstepError } from "./error.js";
import type { Scratch } from "./heap.js";

/** How to write a member: the Heap method that would read it, or the words of its enum. */
type Form = "bool" | "i32" | "u32" | "i64" | "fix" | "bits" | "textAt" | Record<number, string>;

export interface OptionsLayout {
    size: number;
    members: Record<string, [offset: number, form: Form]>;
}

export function enumValue(what: string, words: Record<number, string>, word: unknown): number {
    const found = Object.entries(words).find(([, each]) => each === word);
    if (!found) {
        throw new IronstepError("argument", `${what} is one of ${Object.values(words).join(", ")}, not ${shown(word)}`);
    }
    return Number(found[0]);
}

function writeMember(scratch: Scratch, at: number, form: Form, what: string, value: unknown): void {
    const { heap } = scratch;
    if (form === "bool") {
        heap.bytes[at] = Number(checkType(what, value, "boolean"));
    } else if (form === "i32") {
        heap.setU32(at, checkWhole(what, value));
    } else if (form === "u32") {
        heap.setU32(at, checkWhole(what, value, 0, 2 ** 32 - 1));
    } else if (form === "fix") {
        heap.setFix(at, checkNumber(what, value));
    } else if (form === "bits" && typeof value === "bigint") {
        heap.data.setBigUint64(at, value, true);
    } else if (form === "bits" || form === "i64") {
        heap.setI64(at, checkWhole(what, value, form === "i64" ? -1 : 0, Number.MAX_SAFE_INTEGER));
    } else if (form === "textAt") {
        heap.setU32(at, scratch.text(what, value as string));
    } else {
        heap.setU32(at, enumValue(what, form, value));
    }
}

/** `init` is the struct's _init function, and `defaults` go over what it sets. Gives the struct, which lasts as long as `scratch`. */
export function writeOptions(
    scratch: Scratch,
    struct: OptionsLayout,
    init: (options: number, size: number) => void,
    options: object,
    defaults: object = {},
): number {
    const at = scratch.allocate(struct.size);
    init(at, struct.size);
    for (const [name, value] of [...Object.entries(defaults), ...Object.entries(checkRecord("the options", options))]) {
        if (!Object.hasOwn(struct.members, name)) {
            const known = Object.keys(struct.members).join(", ");
            throw new IronstepError("argument", `there is no option '${name}'; the library's are ${known}`);
        }
        if (value !== undefined) {
            const [offset, form] = struct.members[name];
            writeMember(scratch, at + offset, form, `the option '${name}'`, value);
        }
    }
    return at;
}
