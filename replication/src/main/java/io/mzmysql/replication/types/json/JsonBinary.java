package io.mzmysql.replication.types.json;

import io.mzmysql.replication.types.BinaryDecimal;
import io.mzmysql.replication.types.BinlogType;
import io.mzmysql.replication.types.Bytes;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.time.Times;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Prints MySQL's binary JSON in the stored form, from bytes to bytes. */
public final class JsonBinary {
  private static final int SMALL_OBJECT = 0;
  private static final int LARGE_OBJECT = 1;
  private static final int SMALL_ARRAY = 2;
  private static final int LARGE_ARRAY = 3;
  private static final int LITERAL = 4;
  private static final int INT16 = 5;
  private static final int UINT16 = 6;
  private static final int INT32 = 7;
  private static final int UINT32 = 8;
  private static final int INT64 = 9;
  private static final int UINT64 = 10;
  private static final int DOUBLE = 11;
  private static final int STRING = 12;
  private static final int OPAQUE = 15;
  private static final String[] LITERALS = {"null", "true", "false"};

  private final byte[] in;
  private final JsonStorage storage;
  private boolean marked;

  /** Its first byte is kept for {@link Mark#DOCUMENT}. */
  private byte[] out;

  private int size = 1;

  /** Where the bytes start whose length {@link #variableLength} read last. */
  private int content;

  private JsonBinary(byte[] in, int length, JsonStorage storage) {
    this.storage = storage;
    this.in = in;
    this.out = new byte[length + 16];
  }

  /** No bytes at all are JSON's null, as for MySQL. */
  public static byte[] toStored(byte[] array, int offset, int length, JsonStorage storage) {
    var printer = new JsonBinary(array, length, storage);
    if (length == 0) {
      printer.write(LITERALS[0]);
    } else {
      printer.value(array[offset], offset + 1);
    }
    return Arrays.copyOfRange(printer.out, printer.marked ? 0 : 1, printer.size);
  }

  private void value(int type, int at) {
    switch (type) {
      case SMALL_OBJECT, LARGE_OBJECT -> container(at, type == LARGE_OBJECT ? 4 : 2, true);
      case SMALL_ARRAY, LARGE_ARRAY -> container(at, type == LARGE_ARRAY ? 4 : 2, false);
      case LITERAL -> write(LITERALS[in[at]]);
      case INT16 -> integer((short) number(at, 2), false);
      case UINT16 -> integer(number(at, 2), true);
      case INT32 -> integer(number(at, 4) << 32 >> 32, false);
      case UINT32 -> integer(number(at, 4), true);
      case INT64 -> integer(number(at, 8), false);
      case UINT64 -> integer(number(at, 8), true);
      case DOUBLE -> write(JsonPrinter.real(Double.longBitsToDouble(number(at, 8))));
      case STRING -> {
        int length = variableLength(at);
        string(content, length);
      }
      case OPAQUE -> {
        Json value = opaque(in[at] & 0xFF, variableLength(at + 1));
        mark(Mark.of(value));
        write(value.toString());
      }
      default -> throw new IllegalArgumentException("Unknown type " + type + " in binary JSON");
    }
  }

  private void integer(long value, boolean unsigned) {
    mark(Mark.ofInteger(value, unsigned));
    write(unsigned ? Long.toUnsignedString(value) : Long.toString(value));
  }

  private void mark(@Nullable Mark mark) {
    if (mark != null && storage.keeps(mark)) {
      marked = true;
      write(String.valueOf(mark.character()));
    }
  }

  /** A count and a size, then the entries of the keys, then those of the values. */
  private void container(int start, int width, boolean object) {
    int count = (int) number(start, width);
    int keys = start + 2 * width;
    int values = object ? keys + count * (width + 2) : keys;
    write(object ? "{" : "[");
    for (int i = 0; i < count; i++) {
      if (i > 0) {
        write(", ");
      }
      if (object) {
        int key = keys + i * (width + 2);
        string(start + (int) number(key, width), (int) number(key + width, 2));
        write(": ");
      }
      int entry = values + i * (width + 1);
      int type = in[entry];
      boolean inline = type >= LITERAL && type <= (width == 2 ? UINT16 : UINT32);
      value(type, inline ? entry + 1 : start + (int) number(entry + 1, width));
    }
    write(object ? "}" : "]");
  }

  private void string(int start, int length) {
    write("\"");
    int copied = start;
    for (int i = start; i < start + length; i++) {
      if (JsonPrinter.needsEscape(in[i] & 0xFF)) {
        copy(copied, i);
        write(JsonPrinter.escape(in[i]));
        copied = i + 1;
      }
    }
    copy(copied, start + length);
    write("\"");
  }

  private Json opaque(int typeCode, int length) {
    return switch (typeCode) {
      case BinlogType.NEWDECIMAL ->
          new Json.Decimal(new BinaryDecimal(in[content], in[content + 1]).read(in, content + 2));
      case BinlogType.DATE -> new Json.Temporal(Kind.DATE, number(content, 8));
      case BinlogType.TIME -> new Json.Temporal(Kind.TIME, Times.ofPacked(number(content, 8)));
      case BinlogType.DATETIME -> new Json.Temporal(Kind.DATETIME, number(content, 8));
      case BinlogType.TIMESTAMP -> new Json.Temporal(Kind.TIMESTAMP, number(content, 8));
      default -> new Json.Opaque(typeCode, Arrays.copyOfRange(in, content, content + length));
    };
  }

  private int variableLength(int at) {
    int length = 0;
    content = at;
    do {
      length |= (in[content] & 0x7F) << (7 * (content - at));
    } while (in[content++] < 0);
    return length;
  }

  private long number(int at, int bytes) {
    return Bytes.littleEndian(in, at, bytes);
  }

  private void write(String latin1) {
    reserve(latin1.length());
    for (int i = 0; i < latin1.length(); i++) {
      out[size++] = (byte) latin1.charAt(i);
    }
  }

  private void copy(int from, int to) {
    reserve(to - from);
    System.arraycopy(in, from, out, size, to - from);
    size += to - from;
  }

  private void reserve(int bytes) {
    if (bytes > out.length - size) {
      out = Arrays.copyOf(out, Math.max(size + bytes, out.length + out.length / 2));
    }
  }
}
