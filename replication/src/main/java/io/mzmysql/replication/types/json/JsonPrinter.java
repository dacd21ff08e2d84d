package io.mzmysql.replication.types.json;

import io.mzmysql.replication.types.Bytes;
import io.mzmysql.replication.types.DoubleText;
import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.replication.types.time.Times;
import java.util.HexFormat;

/** Writes a tree as MySQL's text. */
final class JsonPrinter {

  private final StringBuilder out = new StringBuilder();
  private final boolean pretty;
  private final JsonStorage storage;
  private boolean marked;

  private JsonPrinter(boolean pretty, JsonStorage storage) {
    this.storage = storage;
    this.pretty = pretty;
  }

  static String compact(Json json) {
    return new JsonPrinter(false, JsonStorage.TEXT).value(json, 0).toString();
  }

  static String pretty(Json json) {
    return new JsonPrinter(true, JsonStorage.TEXT).value(json, 0).toString();
  }

  static String stored(Json json, JsonStorage storage) {
    var printer = new JsonPrinter(false, storage);
    StringBuilder text = printer.value(json, 0);
    return (printer.marked ? text.insert(0, Mark.DOCUMENT) : text).toString();
  }

  static String unquoted(Json json) {
    if (json instanceof Json.Text text) {
      return text.value;
    } else if (json instanceof Json.Temporal temporal) {
      return temporal(temporal);
    } else if (json instanceof Json.Opaque opaque) {
      return "base64:type" + opaque.typeCode + ":" + Bytes.base64(opaque.value);
    }
    return compact(json);
  }

  /** A double, with ".0" added where it would read back as an integer. */
  static String real(double value) {
    String text = DoubleText.of(value);
    return text.indexOf('.') < 0 && text.indexOf('e') < 0 ? text + ".0" : text;
  }

  static boolean needsEscape(int character) {
    return character < ' ' || character == '"' || character == '\\';
  }

  static String escape(int character) {
    return switch (character) {
      case '"' -> "\\\"";
      case '\\' -> "\\\\";
      case '\b' -> "\\b";
      case '\f' -> "\\f";
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default -> "\\u" + HexFormat.of().toHexDigits((char) character);
    };
  }

  private StringBuilder value(Json json, int depth) {
    Mark mark = storage == JsonStorage.TEXT ? null : Mark.of(json);
    if (mark != null && storage.keeps(mark)) {
      marked = true;
      out.append(mark.character());
    }
    if (json.printed != null
        && !pretty
        && (storage == JsonStorage.TEXT || !json.printed.marked())) {
      return out.append(json.printed);
    } else if (json instanceof Json.Text text) {
      return string(text.value);
    } else if (json instanceof Json.Int number) {
      return out.append(
          number.unsigned ? Long.toUnsignedString(number.value) : Long.toString(number.value));
    } else if (json instanceof Json.Members object) {
      return object(object, depth);
    } else if (json instanceof Json.Array array) {
      return array(array, depth);
    } else if (json instanceof Json.Real number) {
      return out.append(real(number.value));
    } else if (json instanceof Json.Decimal number) {
      return out.append(number.value.toPlainString());
    } else if (json instanceof Json.Bool bool) {
      return out.append(bool.value);
    } else if (json instanceof Json.Null) {
      return out.append("null");
    }
    return string(unquoted(json));
  }

  private StringBuilder array(Json.Array array, int depth) {
    out.append('[');
    boolean first = true;
    for (Json element : array.elements()) {
      separate(first, depth + 1);
      value(element, depth + 1);
      first = false;
    }
    return close(first, depth, ']');
  }

  private StringBuilder object(Json.Members object, int depth) {
    out.append('{');
    boolean first = true;
    for (var member : object.members().entrySet()) {
      separate(first, depth + 1);
      string(member.getKey()).append(": ");
      value(member.getValue(), depth + 1);
      first = false;
    }
    return close(first, depth, '}');
  }

  private void separate(boolean first, int depth) {
    if (!first) {
      out.append(pretty ? "," : ", ");
    }
    if (pretty) {
      out.append('\n').append("  ".repeat(depth));
    }
  }

  private StringBuilder close(boolean empty, int depth, char bracket) {
    if (!empty) {
      separate(true, depth);
    }
    return out.append(bracket);
  }

  private StringBuilder string(String text) {
    out.append('"');
    int copied = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (needsEscape(c)) {
        out.append(text, copied, i).append(escape(c));
        copied = i + 1;
      }
    }
    return out.append(text, copied, text.length()).append('"');
  }

  private static String temporal(Json.Temporal temporal) {
    return switch (temporal.kind) {
      case DATE -> DateTimes.formatDate(temporal.value);
      case TIME -> Times.format(temporal.value, Times.MAX_FSP);
      default -> DateTimes.format(temporal.value, Times.MAX_FSP);
    };
  }
}
