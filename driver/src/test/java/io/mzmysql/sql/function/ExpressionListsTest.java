package io.mzmysql.sql.function;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.TestDatabase;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the lists under {@code expressions/}. A line is an expression, in which the placeholders of
 * {@link Operands} expand; a line that starts with {@code !} is a pattern for the expansions that
 * are known to differ.
 */
class ExpressionListsTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  private static final int QUICK_SAMPLE = 16;
  private static final int WIDE_SAMPLE = 300;

  @BeforeAll
  static void createTable() throws SQLException, IOException {
    ExpressionOracle.createTable(DB);
  }

  static List<String> families() throws IOException, URISyntaxException {
    try (var files =
        Files.list(Path.of(ExpressionListsTest.class.getResource("/expressions").toURI()))) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(".txt"))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("families")
  void sampledOperandsGiveMySqlsValueAndType(String family) throws SQLException, IOException {
    compare(family, QUICK_SAMPLE);
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("families")
  void manyOperandsGiveMySqlsValueAndType(String family) throws SQLException, IOException {
    compare(family, Integer.getInteger("expressions.sample", WIDE_SAMPLE));
  }

  private static void compare(String family, int sample) throws SQLException, IOException {
    List<String> lines =
        ExpressionOracle.resource(family)
            .lines()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .toList();
    Predicate<String> known =
        lines.stream()
            .filter(line -> line.startsWith("! "))
            .map(line -> Pattern.compile(line.substring(2)).asPredicate())
            .reduce(expression -> false, Predicate::or);
    List<String> differences = new ArrayList<>();
    for (String line : lines.stream().filter(line -> !line.startsWith("! ")).toList()) {
      List<String> expressions = new ArrayList<>(Operands.expand(line));
      Collections.shuffle(expressions, new Random(line.hashCode()));
      List<String> chosen = expressions.stream().filter(known.negate()).limit(sample).toList();
      var oracle = new ExpressionOracle(DB);
      oracle.compare(chosen);
      differences.addAll(oracle.differences());
      if (oracle.refusals().containsAll(chosen)) {
        differences.add(line + " is refused");
      }
    }
    assertThat(differences).isEmpty();
  }
}
