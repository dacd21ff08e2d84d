package io.mzmysql.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mzmysql.testkit.Session;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;

/** The TPC-H tables, with indexes on their keys and foreign keys, and the 22 queries. */
record Tpch(String database, double scale) {
  private static final int ORDERS_AT_SCALE_ONE = 1_500_000;

  static Tpch load(Bench bench) throws SQLException {
    String scale = bench.text(Setting.SCALE);
    Tpch tpch = new Tpch("bench_tpch_" + scale.replace('.', '_'), Double.parseDouble(scale));
    Loader.ensure(bench, tpch.database, tpch::fill);
    return tpch;
  }

  /** The generator's own query texts, with their two non-MySQL forms respelled. */
  static List<String> queries() {
    return IntStream.rangeClosed(1, 22)
        .mapToObj(number -> resource(TpchTable.class, "queries/q" + number + ".sql"))
        .map(sql -> sql.replaceAll("--.*", "").replaceAll("\\s+", " ").strip())
        .map(sql -> sql.replaceAll("decimal '(.*?)'", "$1"))
        .map(
            sql ->
                sql.replaceFirst(
                    "CREATE OR REPLACE VIEW (\\w+) AS (.*?);(.*);", "WITH $1 AS ($2)$3"))
        .toList();
  }

  /** Changes values that the queries read, so that no earlier result is right any more. */
  void changeAnswers(Session session) throws SQLException {
    int first = randomOrder();
    session.run(
        "UPDATE lineitem SET l_extendedprice = l_extendedprice + 0.01 WHERE l_orderkey BETWEEN %d AND %d"
            .formatted(first, first + 400),
        "UPDATE orders SET o_totalprice = o_totalprice + 0.01 WHERE o_orderkey = " + first,
        "UPDATE customer SET c_acctbal = c_acctbal + 0.01 WHERE c_custkey <= 10",
        "UPDATE partsupp SET ps_supplycost = ps_supplycost + 0.01 WHERE ps_partkey <= 10");
  }

  /** Changes a random row of the largest table, in a column that no query reads. */
  void changeComment(Session session) throws SQLException {
    session.run(
        "UPDATE lineitem SET l_comment = '%d' WHERE l_orderkey = %d AND l_linenumber = 1"
            .formatted(System.nanoTime(), randomOrder()));
  }

  /** Order keys use the first eight of every 32 numbers. */
  private int randomOrder() {
    int index = 1 + ThreadLocalRandom.current().nextInt((int) (ORDERS_AT_SCALE_ONE * scale));
    return index / 8 * 32 + index % 8;
  }

  private void fill(Session session) throws SQLException {
    session.runScript(resource(Tpch.class, "tpch-tables.sql"));
    for (TpchTable<?> table : TpchTable.getTables()) {
      var rows = StreamSupport.stream(table.createGenerator(scale, 1, 1).spliterator(), false);
      Loader.insert(session, table.getTableName(), rows.map(Tpch::literals).iterator());
    }
    session.runScript(resource(Tpch.class, "tpch-indexes.sql"));
  }

  /** A line has a bar after each value, and no quote or backslash. */
  private static String literals(TpchEntity row) {
    String line = row.toLine();
    return "'" + line.substring(0, line.length() - 1).replace("|", "','") + "'";
  }

  private static String resource(Class<?> owner, String name) {
    try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
