// Unpacks what `wire.py` packs.

/** @type {Record<string, new (buffer: ArrayBuffer, at: number, length: number) => Numbers>} */
const ARRAYS = {
  uint8: Uint8Array,
  int8: Int8Array,
  int16: Int16Array,
  int32: Int32Array,
  float64: Float64Array,
};

/** @param {Uint8Array} bytes  one or more packed messages @returns {any} */
export function unpack(bytes) {
  if (!bytes.length) return {};
  const sizes = new DataView(bytes.buffer, bytes.byteOffset);
  const middle = 8 + sizes.getUint32(0);
  const end = middle + sizes.getUint32(4);
  const blobs = new Uint8Array(bytes.subarray(middle, end)).buffer;
  const first = JSON.parse(new TextDecoder().decode(bytes.subarray(8, middle)), (_, value) =>
    value?.$array ? new ARRAYS[value.$array](blobs, value.at, value.length) : value,
  );
  return { ...first, ...unpack(bytes.subarray(end)) };
}
