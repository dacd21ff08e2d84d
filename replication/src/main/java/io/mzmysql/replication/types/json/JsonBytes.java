package io.mzmysql.replication.types.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mzmysql.replication.types.MySqlType;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;

/** A tree as bytes that keep every scalar's type, which text does not. For temporary use only. */
public final class JsonBytes {
  private enum Tag {
    PRINTED,
    DOUBTFUL,
    SIGNED,
    UNSIGNED,
    DECIMAL,
    TEMPORAL,
    OPAQUE,
    ARRAY,
    OBJECT
  }

  private JsonBytes() {}

  public static byte[] write(Json json) {
    var out = new ByteArrayOutputStream();
    write(json, out);
    return out.toByteArray();
  }

  public static Json read(byte[] bytes) {
    return read(ByteBuffer.wrap(bytes));
  }

  private static void write(Json json, ByteArrayOutputStream out) {
    if (json instanceof Json.Members object) {
      head(Tag.OBJECT, object.members().size(), out);
      object
          .members()
          .forEach(
              (key, member) -> {
                write(new Json.Text(key), out);
                write(member, out);
              });
    } else if (json instanceof Json.Array array) {
      head(Tag.ARRAY, array.elements().size(), out);
      array.elements().forEach(element -> write(element, out));
    } else if (json instanceof Json.Int integer && !json.hasDoubtfulType()) {
      head(integer.unsigned ? Tag.UNSIGNED : Tag.SIGNED, integer.value, out);
    } else if (json instanceof Json.Temporal temporal) {
      head(Tag.TEMPORAL, temporal.value, out);
      out.write(temporal.kind.ordinal());
    } else if (json instanceof Json.Opaque opaque) {
      head(Tag.OPAQUE, opaque.value.length, out);
      out.write(opaque.typeCode);
      out.writeBytes(opaque.value);
    } else {
      byte[] text = json.toString().getBytes(UTF_8);
      Tag plain = json.hasDoubtfulType() ? Tag.DOUBTFUL : Tag.PRINTED;
      head(json instanceof Json.Decimal ? Tag.DECIMAL : plain, text.length, out);
      out.writeBytes(text);
    }
  }

  private static void head(Tag tag, long number, ByteArrayOutputStream out) {
    out.writeBytes(
        ByteBuffer.allocate(1 + Long.BYTES).put((byte) tag.ordinal()).putLong(number).array());
  }

  private static Json read(ByteBuffer in) {
    Tag tag = Tag.values()[in.get()];
    long number = in.getLong();
    return switch (tag) {
      case PRINTED -> Json.parsePrinted(new String(take(in, number), UTF_8));
      case DOUBTFUL -> JsonStorage.STRING_TYPES.read(take(in, number), 0, (int) number);
      case SIGNED, UNSIGNED -> new Json.Int(number, tag == Tag.UNSIGNED);
      case DECIMAL -> new Json.Decimal(new BigDecimal(new String(take(in, number), UTF_8)));
      case TEMPORAL -> new Json.Temporal(MySqlType.Kind.values()[in.get()], number);
      case OPAQUE -> new Json.Opaque(in.get() & 0xFF, take(in, number));
      case ARRAY -> array(in, number);
      case OBJECT -> object(in, number);
    };
  }

  private static Json array(ByteBuffer in, long size) {
    var elements = new ArrayList<Json>();
    while (elements.size() < size) {
      elements.add(read(in));
    }
    return new Json.Array(elements);
  }

  private static Json object(ByteBuffer in, long size) {
    var members = new HashMap<String, Json>();
    while (members.size() < size) {
      members.put(read(in).unquoted(), read(in));
    }
    return new Json.Members(members);
  }

  private static byte[] take(ByteBuffer in, long length) {
    byte[] bytes = new byte[(int) length];
    in.get(bytes);
    return bytes;
  }
}
