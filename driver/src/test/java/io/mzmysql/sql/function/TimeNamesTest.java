package io.mzmysql.sql.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.sql.expr.Constants;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.Settings;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** A server whose {@code lc_time_names} is not English. */
class TimeNamesTest {
  private static final Settings USUAL = Settings.DEFAULT;
  private static final Settings GERMAN =
      new Settings(USUAL.sqlMode(), USUAL.collation(), 4, 1024, 0, "de_DE", USUAL.dialect());

  @Test
  void namesAreRefusedAndNumbersAreNot() {
    assertThatThrownBy(() -> call("MONTHNAME", "2024-03-01")).hasMessageContaining("de_DE");
    assertThatThrownBy(() -> call("DAYNAME", "2024-03-01")).hasMessageContaining("de_DE");
    assertThatThrownBy(() -> call("DATE_FORMAT", "2024-03-01", "%e %b"))
        .hasMessageContaining("de_DE");
    assertThat(Constants.literal(call("DATE_FORMAT", "2024-03-01", "%e.%c.")))
        .extracting(Literal::value)
        .isEqualTo("1.3.");
  }

  private static Expression call(String name, String... arguments) {
    return Functions.call(
        name,
        Arrays.stream(arguments)
            .<Expression>map(text -> Literal.text(text, USUAL.collation()))
            .toList(),
        GERMAN);
  }
}
