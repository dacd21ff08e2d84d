package io.mzmysql.sql;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.sql.expr.Literal;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Gives parameters the types of literals. A query is bound once for each combination of types, so
 * lengths are rounded up to a few classes.
 */
public final class ArgumentTypes {
  private static final int SHORT = 255;
  private static final MySqlType SHORT_BYTES = MySqlType.varbinary(SHORT);
  private static final MySqlType LONG_BYTES = MySqlType.blob(MySqlType.LONG_BYTES);

  private final MySqlType shortText;
  private final MySqlType longText;

  public ArgumentTypes(Collation collation) {
    shortText = MySqlType.varchar(SHORT, collation);
    longText = MySqlType.text(MySqlType.LONG_BYTES, collation);
  }

  public Argument of(@Nullable Object literal) {
    if (literal instanceof Long) {
      return new Argument(literal, MySqlType.BIGINT);
    }
    if (literal instanceof String text) {
      MySqlType type = text.length() <= SHORT ? shortText : longText;
      CharacterSet set = type.characterSet();
      return new Argument(set.isUnicode() ? text : set.convert(text), type);
    }
    if (literal instanceof BigDecimal decimal) {
      Literal number = Literal.number(decimal.toPlainString());
      return new Argument(number.value(), number.type());
    }
    if (literal instanceof byte[] bytes) {
      return new Argument(bytes, bytes.length <= SHORT ? SHORT_BYTES : LONG_BYTES);
    }
    return new Argument(literal, literal == null ? MySqlType.NULL : MySqlType.DOUBLE);
  }
}
