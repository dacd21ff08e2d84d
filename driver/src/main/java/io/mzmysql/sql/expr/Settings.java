package io.mzmysql.sql.expr;

import io.mzmysql.replication.lexer.SqlMode;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.Collation;
import java.util.List;
import java.util.Map;

/**
 * The session variables that decide the types of expressions. A bound statement is valid for equal
 * settings only.
 *
 * @param collation {@code collation_connection}, which literals and generated text get
 * @param defaultCollations those that are not the character set's default on MySQL
 * @param timeNames {@code lc_time_names}
 */
public record Settings(
    SqlMode sqlMode,
    Collation collation,
    Map<CharacterSet, Collation> defaultCollations,
    int divPrecisionIncrement,
    long groupConcatMaxLength,
    int defaultWeekFormat,
    String timeNames,
    Dialect dialect) {

  /** The modes that change answers in ways that the mirror does not follow. */
  private static final List<SqlMode.Flag> REFUSED_MODES =
      List.of(
          SqlMode.Flag.PAD_CHAR_TO_FULL_LENGTH,
          SqlMode.Flag.TIME_TRUNCATE_FRACTIONAL,
          SqlMode.Flag.TIME_ROUND_FRACTIONAL);

  /** MySQL 8.4's defaults. */
  public static final Settings DEFAULT =
      new Settings(
          SqlMode.parse(
              "ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES,NO_ZERO_IN_DATE,NO_ZERO_DATE,"
                  + "ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION"),
          Collation.UTF8MB4_0900_AI_CI,
          Map.of(),
          4,
          1024,
          0,
          TimeNames.ENGLISH_LOCALE,
          Dialect.MYSQL_8_4);

  public static void requireSupported(SqlMode mode) {
    for (SqlMode.Flag flag : REFUSED_MODES) {
      if (mode.has(flag)) {
        throw SqlError.unsupported("the sql_mode " + flag);
      }
    }
    if (mode.foreignGrammar().isPresent()) {
      throw SqlError.unsupported("the sql_mode " + mode.foreignGrammar().get());
    }
  }

  /** English names ask nothing of the session, so that a constant can be folded. */
  public TimeNames timeNames(Frame frame) {
    return timeNames.equals(TimeNames.ENGLISH_LOCALE)
        ? TimeNames.ENGLISH
        : frame.session().timeNames(timeNames);
  }

  /** The collation of an introducer or a conversion that names only the character set. */
  public Collation defaultCollation(CharacterSet set) {
    return defaultCollations.getOrDefault(set, set.defaultCollation());
  }

  public Settings withCollation(Collation other) {
    return new Settings(
        sqlMode,
        dialect.isMariaDb() ? other.onMariaDb() : other,
        defaultCollations,
        divPrecisionIncrement,
        groupConcatMaxLength,
        defaultWeekFormat,
        timeNames,
        dialect);
  }
}
