package io.mzmysql.sql.mariadb;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.sql.expr.Coercibility;
import io.mzmysql.sql.expr.Conversions;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.function.Arguments;
import io.mzmysql.sql.function.Functions;
import java.util.ArrayList;
import java.util.List;

/** Writes the text of JSON_OBJECT, JSON_ARRAY and JSON_ARRAYAGG as MariaDB does. */
public final class JsonBuilder {
  /** How an argument goes into the document. */
  public enum Piece {
    /** A number, or else a string. */
    PLAIN,
    /** {@code true} or {@code false}. */
    TRUTH,
    /** As it is. */
    JSON,
    /** Either as it is or as a string, depending on where it came from and on the plan. */
    DOUBTFUL
  }

  private static final String ESCAPED = "\"\\\b\f\n\r\t";
  private static final String ESCAPES = "\"\\bfnrt";

  private JsonBuilder() {}

  /** The JSON text of an argument, which is never NULL. */
  public static Expression text(Expression value, Piece piece, Settings settings) {
    boolean number = value.type().isNumeric();
    Expression text = Conversions.string(value, settings);
    return new Arguments("JSON of " + piece + (number ? " number" : ""), List.of(text), settings)
        .seesNulls()
        .nullable(false)
        .coercibility(value.type().isText() ? text.coercibility() : Coercibility.COERCIBLE)
        .returns(
            MySqlType.text(
                MySqlType.LONG_BYTES,
                text.type().isText() ? text.type().collation() : settings.collation()),
            v -> v.get(0) == null ? "null" : write(v.text(0), piece, number));
  }

  private static String write(String text, Piece piece, boolean number) {
    if (piece == Piece.DOUBTFUL && (number || isJson(text))) {
      throw MariaDb.refusal(
          "putting into JSON a value that may or may not count as JSON or as a truth value");
    }
    if (piece == Piece.TRUTH) {
      return text.equals("0") ? "false" : "true";
    }
    return number || piece == Piece.JSON ? text : quoted(text);
  }

  /** Errs towards yes. */
  private static boolean isJson(String text) {
    return text.strip().matches("(?s)[{\\[\"].*|true|false|null|[-\\d][-+.\\deE]*");
  }

  /** The name of a member. */
  public static Expression name(Expression value, Settings settings) {
    if (!(value instanceof Literal literal && literal.value() instanceof String)) {
      throw MariaDb.refusal("JSON_OBJECT with a name that is not constant text");
    }
    return text(value, Piece.PLAIN, settings);
  }

  /** An array of such texts, or an object of names and texts in turn. */
  public static Expression join(boolean object, List<Expression> texts, Settings settings) {
    List<Expression> parts =
        new ArrayList<>(List.of(Literal.text(object ? "{" : "[", settings.collation())));
    for (int i = 0; i < texts.size(); i++) {
      if (i > 0) {
        parts.add(Literal.text(object && i % 2 == 1 ? ": " : ", ", settings.collation()));
      }
      parts.add(texts.get(i));
    }
    parts.add(Literal.text(object ? "}" : "]", settings.collation()));
    return Functions.call("CONCAT", parts, settings);
  }

  /** The array around what GROUP_CONCAT made of such texts. MariaDB would cut a long one. */
  public static Expression around(Expression joined, Settings settings) {
    CharacterSet set = joined.type().characterSet();
    return new Arguments("array of", List.of(joined), settings)
        .coercibility(joined.coercibility())
        .returns(
            joined.type(),
            v -> {
              if (set.encode(v.text(0)).length + 2L * set.maxBytes()
                  >= settings.groupConcatMaxLength()) {
                throw MariaDb.refusal("JSON_ARRAYAGG that reaches group_concat_max_len");
              }
              return "[" + v.text(0) + "]";
            });
  }

  static String quoted(String text) {
    var out = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int known = ESCAPED.indexOf(c);
      if (known >= 0) {
        out.append('\\').append(ESCAPES.charAt(known));
      } else if (c < ' ') {
        out.append("\\u%04X".formatted((int) c));
      } else {
        out.append(c);
      }
    }
    return out.append('"').toString();
  }
}
