/* Reads the numbers and blocks that pack.c writes. */

class Reader {
    /** @param {Uint8Array} bytes */
    constructor(bytes, at = 0) {
        this.bytes = bytes;
        this.at = at;
    }

    get done() {
        return this.at >= this.bytes.length;
    }

    count() {
        let byte = this.bytes[this.at++];
        let count = byte & 127;
        for (let scale = 128; byte > 127; scale *= 128) {
            byte = this.bytes[this.at++];
            count += (byte & 127) * scale;
        }
        return count;
    }

    signed() {
        return unfold(this.count());
    }

    block() {
        const size = this.count();
        this.at += size;
        return new Reader(this.bytes.subarray(this.at - size, this.at));
    }

    json() {
        return JSON.parse(new TextDecoder().decode(this.block().bytes));
    }
}

/** The number whose sign was folded into the lowest bit of a count. @param {number} count */
function unfold(count) {
    return count % 2 ? -(count + 1) / 2 : count / 2;
}

/** @param {string} base64 */
async function unpack(base64) {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) {
        bytes[at] = text.charCodeAt(at);
    }
    const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate-raw"));
    return new Reader(new Uint8Array(await new Response(stream).arrayBuffer()));
}

/** How many of the rising `values` are at most `limit`. @param {ArrayLike<number>} values @param {number} limit */
function countUpTo(values, limit) {
    let low = 0;
    let high = values.length;
    while (low < high) {
        const middle = (low + high) >>> 1;
        if (values[middle] <= limit) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/**
 * What `map` has for `key`, made and kept if it has nothing.
 * @template Key, Value
 * @param {Map<Key, Value>} map @param {Key} key @param {() => Value} make
 */
function kept(map, key, make) {
    if (!map.has(key)) {
        map.set(key, make());
    }
    return map.get(key);
}
