package io.mzmysql.replication.types.text;

import static java.util.stream.Collectors.joining;

import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.Session;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Asks a real server about every character, and writes this package's resources to a folder. */
final class TableGenerator {
  private static final int PLANE = 0x10000;
  private static final int ALL_PLANES = 17;

  /** No plane past the second has letter case, or a character of a smaller character set. */
  private static final int FIRST_PLANES = 2;

  private static final String CHARACTER = "CHAR(n USING utf32)";

  private final Session mysql;
  private final DataOutputStream out;
  private final Set<String> written = new HashSet<>();

  TableGenerator(Session mysql, DataOutputStream out) {
    this.mysql = mysql;
    this.out = out;
  }

  static void writeTo(Path folder) throws IOException, SQLException {
    try (Session mysql = MySqlServer.shared().connect("mysql");
        var out = new DataOutputStream(Files.newOutputStream(folder.resolve(CodeTable.RESOURCE)))) {
      Files.writeString(
          folder.resolve("collations.tsv"),
          mysql
              .rows("SELECT id, collation_name FROM information_schema.collations ORDER BY id")
              .stream()
              .map(row -> String.join("\t", row) + "\n")
              .collect(joining()));
      new TableGenerator(mysql, out).writeAll();
    }
  }

  /** The value of an expression over {@code n} for each of 65,536 codes. */
  static List<@Nullable String> plane(Session mysql, int plane, String expression)
      throws SQLException {
    return mysql.column(
        """
        WITH RECURSIVE b (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM b WHERE i < 255)
        SELECT %s FROM (SELECT %d + h.i * 256 + l.i AS n FROM b h, b l) codes ORDER BY n
        """
            .formatted(expression, plane * PLANE));
  }

  /** The code point of the code {@code n} in hexadecimal, or NULL if it is not one character. */
  static String decoded(CharacterSet set) {
    String character = "CHAR(n USING " + set + ")";
    return "IF(CHAR_LENGTH(%1$s) = 1, NULLIF(HEX(CONVERT(%1$s USING utf32)), ''), NULL)"
        .formatted(character);
  }

  private void writeAll() throws IOException, SQLException {
    // The default collation comes first, since a table is found by passing those before it.
    writeCollation(Collation.UTF8MB4_0900_AI_CI);
    for (Collation collation : Collation.all()) {
      CharacterSet set = collation.characterSet();
      if (set == CharacterSet.UTF8MB4 || !(set.isUnicode() || collation.isBinary())) {
        writeCollation(collation);
      }
    }
    for (CharacterSet set : CharacterSet.values()) {
      if (!set.isUnicode() && set != CharacterSet.BINARY) {
        writeCharacterSet(set);
      }
    }
  }

  void writeCollation(Collation collation) throws IOException, SQLException {
    CharacterSet set = collation.characterSet();
    String text = "CONVERT(%s USING " + set + ") COLLATE " + collation;
    List<String> levels = CollationTables.weights(collation);
    for (int level = 0; level < levels.size(); level++) {
      if (set.hasStandIns()) {
        writeWeightsOfCodes(collation);
      } else if (written.add(levels.get(level))) {
        writeWeights(collation, text.formatted(CHARACTER), level);
      }
    }
    for (String function : List.of("lower", "upper")) {
      String name = CollationTables.letterCase(collation) + " " + function;
      if (!written.add(name)) {
        continue;
      }
      if (set.hasStandIns()) {
        var table = new TableWriter();
        ofCodes(collation, "HEX(" + function + "(%s))")
            .forEach((character, hex) -> table.put(character, decode(set, hex)));
        table.put(-1);
        table.writeTo(out, name);
      } else {
        // The server converts in place, so a letter that grows needs room behind it.
        String padded = text.formatted("CONCAT(" + CHARACTER + ", '   ')");
        String letter = "HEX(CONVERT(LEFT(%s(%s), 1) USING utf32))".formatted(function, padded);
        letters(letter).writeTo(out, name);
      }
    }
  }

  private void writeWeights(Collation collation, String text, int level)
      throws IOException, SQLException {
    boolean unicode = collation.characterSet().isUnicode();
    var table = new TableWriter();
    int code = 0;
    for (int plane = 0; plane < (unicode ? ALL_PLANES : FIRST_PLANES); plane++) {
      for (String hex : plane(mysql, plane, "HEX(WEIGHT_STRING(" + text + "))")) {
        int[] weights = split(hex == null ? "" : hex, unicode ? 4 : 2);
        table.put(code++, collation.padsWithSpaces() ? weights : level(weights, level));
      }
    }
    table.writeTo(out, CollationTables.weights(collation).get(level));
  }

  private void writeWeightsOfCodes(Collation collation) throws IOException, SQLException {
    var table = new TableWriter();
    ofCodes(collation, "HEX(WEIGHT_STRING(%s))")
        .forEach((character, hex) -> table.put(character, split(hex, 2)));
    table.put(-1);
    table.writeTo(out, collation.name());
  }

  /**
   * An expression's value for each code of a set that has stand-ins, by the character that the code
   * decodes to. That comes from the tables in use, so a change of those needs a second run.
   */
  private TreeMap<Integer, String> ofCodes(Collation collation, String expression)
      throws SQLException {
    CharacterSet set = collation.characterSet();
    var values = new TreeMap<Integer, String>();
    String character = "CHAR(n USING %s) COLLATE %s".formatted(set, collation);
    String both = "CONCAT(HEX(%s), ' ', %s)".formatted(character, expression.formatted(character));
    for (int plane : codePlanes(set)) {
      for (String row :
          plane(mysql, plane, "IF(%s IS NULL, NULL, %s)".formatted(decoded(set), both))) {
        if (row != null) {
          String[] sides = row.split(" ", 2);
          values.put(decode(set, sides[0]), sides[1]);
        }
      }
    }
    return values;
  }

  private static int decode(CharacterSet set, String hex) {
    return set.decode(HexFormat.of().parseHex(hex)).codePointAt(0);
  }

  /** Only EUC-JP has codes of three bytes, which start with 0x8F. */
  private static List<Integer> codePlanes(CharacterSet set) {
    return set.maxBytes() == 3 ? List.of(0, 0x8F) : List.of(0);
  }

  private void writeCharacterSet(CharacterSet set) throws IOException, SQLException {
    var decoding = new TreeMap<Integer, Integer>(Integer::compareUnsigned);
    for (int plane : codePlanes(set)) {
      int code = plane * PLANE;
      for (String hex : plane(mysql, plane, decoded(set))) {
        if (hex != null) {
          decoding.put(code, HexFormat.fromHexDigits(hex));
        }
        code++;
      }
    }
    var encoding = new TableWriter();
    int codePoint = 0;
    for (int plane = 0; plane < (set.maxBytes() == 4 ? ALL_PLANES : FIRST_PLANES); plane++) {
      for (String hex : plane(mysql, plane, "HEX(CONVERT(" + CHARACTER + " USING " + set + "))")) {
        int code = hex == null ? '?' : HexFormat.fromHexDigits(hex);
        // GB18030's codes of four bytes are too many to try, but each has its own code point.
        decoding.putIfAbsent(code, codePoint);
        if (code == '?' && codePoint != '?') {
          encoding.put(codePoint++);
        } else {
          encoding.put(codePoint++, code);
        }
      }
    }
    var table = new TableWriter();
    decoding.forEach(table::put);
    table.put(-1);
    table.writeTo(out, set + " decode");
    encoding.writeTo(out, set + " encode");
  }

  private TableWriter letters(String expression) throws SQLException {
    var table = new TableWriter();
    int code = 0;
    for (int plane = 0; plane < FIRST_PLANES; plane++) {
      for (String hex : plane(mysql, plane, expression)) {
        int letter = hex == null || hex.isEmpty() ? '?' : HexFormat.fromHexDigits(hex);
        table.put(code, letter == '?' ? code : letter);
        code++;
      }
    }
    return table;
  }

  private static int[] split(String hex, int digits) {
    return IntStream.range(0, hex.length() / digits)
        .map(i -> HexFormat.fromHexDigits(hex, i * digits, (i + 1) * digits))
        .toArray();
  }

  /** The weights of one level; a zero stands between two levels. */
  private static int[] level(int[] weights, int level) {
    IntStream.Builder found = IntStream.builder();
    int current = 0;
    for (int weight : weights) {
      if (weight == 0) {
        current++;
      } else if (current == level) {
        found.add(weight);
      }
    }
    return found.build().toArray();
  }
}
