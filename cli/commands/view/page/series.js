/* A number over time, from the straight pieces that series.c writes. */

class Series {
    /** @param {Reader} reader @param {number} start @param {number} end */
    constructor(reader, start, end) {
        this.end = end;
        /** @type {number[]} */
        this.starts = [];
        /** @type {number[]} */
        this.values = [];
        /** @type {number[]} */
        this.slopes = [];
        let expected = 0;
        let ticks = 0;
        do {
            const head = reader.count();
            const value = expected + reader.signed();
            const slope = head % 2 ? reader.signed() : 0;
            ticks = Math.floor(head / 2);
            this.starts.push(start);
            this.values.push(value);
            this.slopes.push(slope);
            expected = value + slope * ticks;
            start += ticks;
        } while (ticks);
    }

    /** @param {Reader} reader */
    static skip(reader) {
        let head;
        do {
            head = reader.count();
            reader.count();
            if (head % 2) {
                reader.count();
            }
        } while (head > 1);
    }

    get constant() {
        return this.starts.length === 1 && this.slopes[0] === 0;
    }

    /** Outside its ticks, the nearest value. @param {number} tick */
    at(tick) {
        tick = Math.max(this.starts[0], Math.min(tick, this.end));
        const piece = countUpTo(this.starts, tick) - 1;
        return this.values[piece] + this.slopes[piece] * (tick - this.starts[piece]);
    }

    /**
     * Visits the part of each piece that lies between two ticks.
     * @param {number} from @param {number} to
     * @param {(start: number, end: number, value: number, slope: number) => void} visit
     */
    pieces(from, to, visit) {
        for (let piece = Math.max(0, countUpTo(this.starts, from) - 1); this.starts[piece] <= to; piece++) {
            const start = Math.max(from, this.starts[piece]);
            const end = Math.min(to, (this.starts[piece + 1] ?? this.end + 1) - 1);
            const slope = this.slopes[piece];
            if (start <= end) {
                visit(start, end, this.values[piece] + slope * (start - this.starts[piece]), slope);
            }
        }
    }

    /**
     * The stretches between two ticks in which `grade` gives one result other than 0.
     * @param {number} from @param {number} to @param {(value: number) => number} grade
     */
    stretches(from, to, grade) {
        /** @type {{start: number, end: number, grade: number}[]} */
        const found = [];
        this.pieces(from, to, (start, end, value, slope) => {
            const step = slope ? 1 : end - start + 1;
            for (let tick = start; tick <= end; tick += step, value += slope) {
                const next = { start: tick, end: tick + step - 1, grade: grade(value) };
                const last = found.at(-1);
                if (last?.end === tick - 1 && last.grade === next.grade) {
                    last.end = next.end;
                } else if (next.grade) {
                    found.push(next);
                }
            }
        });
        return found;
    }
}
