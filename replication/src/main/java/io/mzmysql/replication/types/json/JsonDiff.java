package io.mzmysql.replication.types.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mzmysql.replication.types.Bytes;

/** Applies the edits that a partial update logs in place of a JSON column's new value. */
public final class JsonDiff {
  private static final int REPLACE = 0;
  private static final int INSERT = 1;
  private static final int REMOVE = 2;

  private final byte[] event;
  private int at;

  private JsonDiff(byte[] event, int at) {
    this.event = event;
    this.at = at;
  }

  /**
   * Returns the new stored form. The edits take the column's place in the row image, with a length
   * before them like any JSON value.
   *
   * @throws IllegalArgumentException if the edits do not fit the old document
   */
  public static byte[] apply(byte[] old, byte[] event, int offset, JsonStorage storage) {
    var edits = new JsonDiff(event, offset + Integer.BYTES);
    long end = edits.at + Bytes.littleEndian(event, offset, Integer.BYTES);
    Json document = storage.read(old, 0, old.length);
    while (edits.at < end) {
      document = edits.applyNext(document);
    }
    return storage.write(document);
  }

  private Json applyNext(Json document) {
    int operation = event[at++];
    int length = packedLength();
    JsonPath path = JsonPath.parse(new String(event, at, length, UTF_8));
    at += length;
    if (operation != INSERT && path.find(document).isEmpty()) {
      throw new IllegalArgumentException("A partial JSON update names a value that is not there");
    }
    return switch (operation) {
      case REPLACE -> JsonEdits.replace(document, path, value());
      case INSERT ->
          path.endsInIndex()
              ? JsonEdits.insertIntoArray(document, path, value())
              : JsonEdits.set(document, path, value());
      case REMOVE -> JsonEdits.remove(document, path);
      default -> throw new IllegalArgumentException("Unknown JSON edit " + operation);
    };
  }

  private Json value() {
    int length = packedLength();
    byte[] value = JsonBinary.toStored(event, at, length, JsonStorage.ALL_TYPES);
    at += length;
    return JsonStorage.ALL_TYPES.read(value, 0, value.length);
  }

  private int packedLength() {
    int first = event[at++] & 0xFF;
    int size = first < 252 ? 0 : first == 252 ? 2 : first == 253 ? 3 : 8;
    at += size;
    return size == 0 ? first : (int) Bytes.littleEndian(event, at - size, size);
  }
}
