package io.mzmysql.replication.types.text;

import static java.util.stream.Collectors.joining;

import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.ServerKind;
import io.mzmysql.testkit.Session;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes the resources for the collations that only MariaDB has to a folder. */
final class MariaDbTableGenerator {
  private static final String COLLATION = "utf8mb4_uca1400_nopad_ai_ci";

  private MariaDbTableGenerator() {}

  static void writeTo(Path folder) throws IOException, SQLException {
    try (Session server = MySqlServer.shared(ServerKind.MARIADB).connect("mysql");
        var out =
            new DataOutputStream(
                Files.newOutputStream(folder.resolve(CodeTable.MARIADB_RESOURCE)))) {
      write(
          folder.resolve(MariaDbCollations.RESOURCE),
          server.rows(
              """
              SELECT id, full_collation_name
              FROM information_schema.collation_character_set_applicability
              WHERE id > 323 OR full_collation_name LIKE '%mysql561%' ORDER BY id"""));
      new TableGenerator(server, out).writeCollation(Collation.named(COLLATION).orElseThrow());
      findContractions(server);
      write(folder.resolve(Contractions.RESOURCE), replacements(server));
    }
  }

  /** Tries the pairs within each block of the alphabets or with a mark, and then triples. */
  private static void findContractions(Session server) throws SQLException {
    server.run(
        "SET NAMES utf8mb4 COLLATE " + COLLATION,
        """
        CREATE TABLE letters (n INT PRIMARY KEY, block INT, c VARCHAR(1), KEY (block)) COLLATE %s
        SELECT seq AS n, seq DIV 128 AS block, CHAR(seq USING utf32) AS c FROM seq_32_to_131071
        WHERE seq < 0xD800 OR seq > 0xDFFF"""
            .formatted(COLLATION),
        """
        CREATE TABLE sequences AS SELECT * FROM (
          SELECT a.block, a.c AS a, b.c AS b FROM letters a JOIN letters b USING (block)
          WHERE a.n < 0x2000 OR a.n BETWEEN 0xA800 AND 0xABFF OR a.n BETWEEN 0x11000 AND 0x11FFF
          UNION ALL SELECT a.block, a.c, b.c FROM letters a, letters b
          WHERE a.n < 0x530 AND (b.n BETWEEN 0x300 AND 0x387 OR b.n = 0xB7) AND a.block <> b.block
        ) pairs WHERE WEIGHT_STRING(CONCAT(a, b)) <> CONCAT(WEIGHT_STRING(a), WEIGHT_STRING(b))""",
        """
        CREATE TABLE triples AS SELECT DISTINCT BINARY CONCAT(s.a, b.c, c.c) AS text
        FROM (SELECT DISTINCT block, CONVERT(BINARY a USING utf8mb4) COLLATE %s AS a
              FROM sequences WHERE block BETWEEN 25 AND 31 AND block NOT IN (28, 29)) s
          JOIN letters b USING (block) JOIN letters c USING (block)
        WHERE WEIGHT_STRING(CONCAT(s.a, b.c, c.c)) NOT IN (
          CONCAT(WEIGHT_STRING(CONCAT(s.a, b.c)), WEIGHT_STRING(c.c)),
          CONCAT(WEIGHT_STRING(s.a), WEIGHT_STRING(CONCAT(b.c, c.c))))"""
            .formatted(COLLATION));
  }

  /** Each sequence, beside a character for each of its weights. */
  private static List<List<String>> replacements(Session server) throws SQLException {
    Map<String, String> byWeight = new HashMap<>();
    server
        .rows("SELECT HEX(WEIGHT_STRING(c)), c FROM letters ORDER BY n")
        .forEach(row -> byWeight.putIfAbsent(row.get(0), row.get(1)));
    return server
        .rows(
            """
            SELECT t, HEX(WEIGHT_STRING(t)) FROM (
              SELECT CONCAT(a, b) AS t FROM sequences
              UNION ALL SELECT CONVERT(text USING utf8mb4) COLLATE %s FROM triples) every
            ORDER BY BINARY t"""
                .formatted(COLLATION))
        .stream()
        .map(
            row ->
                List.of(
                    row.get(0),
                    Arrays.stream(row.get(1).split("(?<=\\G.{4})"))
                        .map(weight -> Objects.requireNonNull(byWeight.get(weight), row.get(0)))
                        .collect(joining())))
        .toList();
  }

  private static void write(Path file, List<List<String>> rows) throws IOException {
    Files.write(file, rows.stream().map(row -> String.join("\t", row)).toList());
  }
}
