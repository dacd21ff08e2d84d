package io.mzmysql.sql.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.function.regex.Regex;
import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegexTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  /** MySQL gives up at limits of its own, and lacks the data for \X in some builds. */
  private static final List<Outcome> SERVER_LIMITS =
      IntStream.of(3698, 3699, 4077, 4078).mapToObj(Outcome::error).toList();

  @Test
  void generatedPatternsGiveMySqlsMatchOrError() throws SQLException {
    var generator = new RegexGenerator(Long.getLong("seed", 1));
    int count = Integer.getInteger("patterns", 2000);
    var differences = new ArrayList<String>();
    int refused = 0;
    for (int i = 0; i < count; i++) {
      String sql = "SELECT " + generator.next();
      Outcome expected = Outcome.of(DB.mysql().connection(), sql);
      Outcome actual = Outcome.of(DB.mirror().connection(), sql);
      if (actual.equals(Outcome.REFUSED)) {
        refused++;
      } else if (!actual.equals(expected) && !SERVER_LIMITS.contains(expected)) {
        differences.add(sql + ": " + expected + " on MySQL, but " + actual + "\n");
      }
    }
    assertThat(differences).isEmpty();
    assertThat(refused).isLessThan(count / 100);
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(
      strings = {
        "\\w",
        "\\s",
        "[[:alpha:]]",
        "[[:lower:]]",
        "[[:punct:]]",
        "[[:print:]]",
        "\\p{Mn}",
        "\\p{Han}",
        "(?i)\\p{Lu}",
        "^\\b"
      })
  void classHoldsMySqlsCharactersOrRefusesThem(String pattern) throws SQLException {
    var members = new BitSet();
    DB.mysql()
        .column(
            """
            WITH RECURSIVE b (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM b WHERE i < 511)
            SELECT n FROM (SELECT h.i * 512 + l.i AS n FROM b h, b l WHERE h.i < 256) codes
            WHERE n >> 11 <> 27 AND REGEXP_LIKE(CHAR(n USING utf32), '%s', 'c')"""
                .formatted(pattern.replace("\\", "\\\\")))
        .forEach(code -> members.set(Integer.parseInt(code)));
    Regex regex = Regex.compile(pattern, "c");
    assertThat(
            IntStream.range(0, 0x20000)
                .filter(c -> c >> 11 != 27 && !agrees(regex, c, members.get(c)))
                .mapToObj(Integer::toHexString))
        .isEmpty();
  }

  private static boolean agrees(Regex regex, int character, boolean member) {
    try {
      return regex.over(Character.toString(character), () -> {}).find(0) == member;
    } catch (SqlError refused) {
      return character > 0xFF;
    }
  }

  @Test
  void repeatedGroupMatchesLongText() throws SQLException {
    String sql = "SELECT REGEXP_INSTR(REPEAT('ab', 20000), '^(a|b)*$', 1, 1, 1)";
    assertThat(DB.mirror().rows(sql)).isEqualTo(DB.mysql().rows(sql));
  }

  @Test
  void runawayMatchEndsWhenItIsCancelled() {
    var machine =
        Regex.compile("(a+)+b", "")
            .over(
                "a".repeat(60),
                () -> {
                  throw SqlError.interrupted();
                });
    assertThatThrownBy(() -> machine.find(0)).hasMessageContaining("interrupted");
  }
}
