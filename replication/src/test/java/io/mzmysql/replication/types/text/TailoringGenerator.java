package io.mzmysql.replication.types.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.Session;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** Asks a real server how each language's collation differs, and writes that to a folder. */
final class TailoringGenerator {
  /** What may follow the first letter of a sequence. */
  private static final List<String> FOLLOWERS = ranges("AZazŽž··\u0300\u036F");

  /** With the other letters of Latin and Cyrillic. */
  private static final List<String> LETTERS = ranges("AZaz·ſ\u0300\u036FЀџ");

  private final Session mysql;
  private final Collation collation;

  /** The WEIGHT_STRING of each letter, and of each sequence that is weighed as one. */
  private final Map<String, String> units = new LinkedHashMap<>();

  private TailoringGenerator(Session mysql, Collation collation) {
    this.mysql = mysql;
    this.collation = collation;
  }

  static void writeTo(Path folder) throws IOException, SQLException {
    Path file = folder.resolve(Tailoring.RESOURCE);
    try (Session mysql = MySqlServer.shared().connect("mysql");
        var out =
            new OutputStreamWriter(new GZIPOutputStream(Files.newOutputStream(file)), UTF_8)) {
      for (Collation collation : Collation.all()) {
        if (collation.characterSet() == CharacterSet.UTF8MB4
            && CollationTables.isTailored(collation)) {
          for (List<String> entry : new TailoringGenerator(mysql, collation).entries()) {
            out.write(CollationTables.rules(collation) + "\t" + String.join("\t", entry) + "\n");
          }
        }
      }
    }
  }

  private List<List<String>> entries() throws SQLException {
    String weights = "HEX(WEIGHT_STRING(c COLLATE %s))";
    String general = "utf8mb4_" + CollationTables.generalRules(collation);
    var entries =
        new ArrayList<>(
            mysql.rows(
                """
                WITH RECURSIVE b (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM b WHERE i < 511)
                SELECT c, %1$s FROM (
                  SELECT h.i * 512 + l.i AS n, CONVERT(CHAR(h.i * 512 + l.i USING utf32) USING utf8mb4) AS c
                  FROM b h, b l WHERE h.i < 256) codes
                WHERE n >> 11 <> 27 AND %1$s <> %2$s ORDER BY n"""
                    .formatted(weights.formatted(collation), weights.formatted(general))));
    weigh(LETTERS).forEach(row -> units.put(row.get(0), row.get(1)));
    List<String> stems = LETTERS;
    for (int length = 2; length <= Tailoring.LONGEST && !stems.isEmpty(); length++) {
      List<List<String>> found =
          weigh(extended(stems)).stream()
              .filter(row -> !isExplained(row.get(0), row.get(1)))
              .toList();
      found.forEach(row -> units.put(row.get(0), row.get(1)));
      entries.addAll(found);
      stems = found.stream().map(row -> row.get(0)).toList();
    }
    return entries;
  }

  /** The characters from the first to the second of each pair. */
  private static List<String> ranges(String bounds) {
    return IntStream.range(0, bounds.length() / 2)
        .flatMap(i -> IntStream.rangeClosed(bounds.charAt(2 * i), bounds.charAt(2 * i + 1)))
        .mapToObj(Character::toString)
        .toList();
  }

  private static List<String> extended(List<String> stems) {
    return stems.stream()
        .flatMap(
            stem ->
                FOLLOWERS.stream()
                    .flatMap(
                        c ->
                            stem.length() == 1
                                ? Stream.of(stem + c)
                                : Stream.of(stem + c, c + stem)))
        .distinct()
        .toList();
  }

  private List<List<String>> weigh(List<String> texts) throws SQLException {
    return mysql.rows(
        "SELECT c, HEX(WEIGHT_STRING(c COLLATE %s)) FROM JSON_TABLE('%s', '$[*]' COLUMNS (c VARCHAR(9) CHARSET utf8mb4 PATH '$')) t"
            .formatted(collation, texts.stream().collect(joining("\",\"", "[\"", "\"]"))));
  }

  /** Whether a text weighs what its longest known units do, one after another. */
  private boolean isExplained(String text, String weights) {
    var parts = new ArrayList<List<int[]>>();
    for (int at = 0, end; at < text.length(); at = end) {
      end = text.length();
      while (!units.containsKey(text.substring(at, end))) {
        end--;
      }
      parts.add(Tailoring.levels(units.get(text.substring(at, end))));
    }
    List<int[]> levels = Tailoring.levels(weights);
    return IntStream.range(0, levels.size())
        .allMatch(
            level ->
                Arrays.equals(
                    levels.get(level),
                    parts.stream().flatMapToInt(part -> IntStream.of(part.get(level))).toArray()));
  }
}
