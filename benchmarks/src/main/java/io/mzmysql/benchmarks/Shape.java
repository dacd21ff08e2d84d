package io.mzmysql.benchmarks;

import io.mzmysql.benchmarks.worker.QueryWorker;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A kind of data unlike sysbench's and TPC-H's. Its SQL may read {@code bench_numbers.n}, whose
 * column {@code i} counts up to the size. In a query, {@code #} stands for a number that changes
 * each time.
 *
 * @param queries the first one is also the check after the copy and after the changes
 */
record Shape(String name, String load, String changes, List<String> queries) {
  private static final String NUMBERS = " FROM bench_numbers.n";

  static List<Shape> all(int size) {
    return List.of(
        new Shape(
            "UUID text keys",
            "CREATE TABLE t (id CHAR(36) PRIMARY KEY, i INT, v INT, KEY (i));"
                + "INSERT INTO t SELECT BIN_TO_UUID(UNHEX(MD5(i))) u, i, 0"
                + NUMBERS
                + " ORDER BY u",
            "UPDATE t SET v = i WHERE i MOD 3 = 0",
            List.of(
                "SELECT COUNT(*), SUM(v) FROM t",
                "SELECT v FROM t WHERE id = BIN_TO_UUID(UNHEX(MD5(#)))",
                "SELECT * FROM t ORDER BY id DESC LIMIT 20")),
        new Shape(
            "Collated text keys",
            "CREATE TABLE t (name VARCHAR(60) PRIMARY KEY, city VARCHAR(30), v INT, KEY (city));"
                + "INSERT INTO t SELECT CONCAT('Müller-Lüdenscheid ', CRC32(i), '/', i), CONCAT('Zürich ', i MOD 5000), i"
                + NUMBERS,
            "UPDATE t SET city = CONCAT('Genève ', v MOD 999) WHERE v MOD 3 = 0",
            List.of(
                "SELECT COUNT(DISTINCT city), SUM(v) FROM t",
                "SELECT SUM(v) FROM t WHERE city = 'zurich #'",
                "SELECT COUNT(*) FROM t WHERE name LIKE '%77%'")),
        new Shape(
            "No key",
            "CREATE TABLE t (a INT, b VARCHAR(20)); INSERT INTO t SELECT i MOD 1000, i MOD 777"
                + NUMBERS,
            "UPDATE t SET b = 'x' WHERE a < 150; DELETE FROM t WHERE a > 850",
            List.of("SELECT b, COUNT(*), SUM(a) FROM t GROUP BY b", "SELECT COUNT(*) FROM t")),
        new Shape(
            "200 columns",
            "CREATE TABLE t (id INT PRIMARY KEY, %s); INSERT INTO t SELECT i, %s%s WHERE i <= %d"
                .formatted(
                    each(200, c -> "c" + c + " INT", ", "),
                    each(200, c -> "i MOD " + c, ", "),
                    NUMBERS,
                    size / 10),
            "UPDATE t SET c7 = c7 + 1 WHERE id MOD 2 = 0",
            List.of("SELECT SUM(c7), MAX(c200) FROM t", "SELECT * FROM t WHERE id = #")),
        new Shape(
            "Big JSON and BLOBs",
            "CREATE TABLE t (id INT PRIMARY KEY, j JSON, b MEDIUMBLOB);"
                + "INSERT INTO t SELECT i, CONCAT('{\"n\": ', i, ', \"a\": [', REPEAT('{\"k\": \"text\", \"v\": 1.5}, ', 1000), '0]}'),"
                + " REPEAT(SHA2(i, 512), 1000)"
                + NUMBERS
                + " WHERE i <= "
                + size / 500,
            "UPDATE t SET j = JSON_SET(j, '$.n', 0) WHERE id MOD 2 = 0",
            List.of(
                "SELECT SUM(j->>'$.n'), SUM(LENGTH(b)) FROM t", "SELECT b FROM t WHERE id = #")),
        new Shape(
            "Many tables",
            each(
                size / 100,
                t ->
                    "CREATE TABLE t%1$d (id INT PRIMARY KEY, v TEXT); INSERT INTO t%1$d VALUES (1, 'a')"
                        .formatted(t),
                ";"),
            each(size / 100, "INSERT INTO t%d VALUES (2, 'b')"::formatted, ";"),
            List.of("SELECT * FROM t1", "SHOW COLUMNS FROM t7", QueryWorker.TABLE_METADATA + "t7")),
        new Shape(
            "A hot row",
            "CREATE TABLE t (id INT PRIMARY KEY, v INT); INSERT INTO t VALUES (1, 0)",
            each(size / 10, i -> "UPDATE t SET v = v + 1", ";"),
            List.of("SELECT v FROM t WHERE id = 1")),
        new Shape(
            "One huge transaction",
            "CREATE TABLE t (id INT PRIMARY KEY, k INT, v CHAR(128), KEY (k))",
            "INSERT INTO t SELECT i * 3 + d, CRC32(i) DIV 2, SHA2(i, 512)"
                + NUMBERS
                + ", (SELECT 0 d UNION SELECT 1 UNION SELECT 2) x",
            List.of("SELECT COUNT(*), SUM(k) FROM t", "SELECT * FROM t ORDER BY id DESC LIMIT 20")),
        new Shape(
            "Deep cascades",
            "CREATE TABLE t0 (id INT PRIMARY KEY); INSERT INTO t0 SELECT i - 1%s WHERE i <= %d;"
                    .formatted(NUMBERS, size / 256)
                + each(
                    7,
                    level ->
                        ("CREATE TABLE t%1$d (id INT PRIMARY KEY, up INT, FOREIGN KEY (up) REFERENCES t%2$d (id) ON DELETE CASCADE);"
                                + "INSERT INTO t%1$d SELECT id * 2 + d, id FROM t%2$d, (SELECT 0 d UNION SELECT 1) x")
                            .formatted(level, level - 1),
                    ";"),
            "DELETE FROM t0 WHERE id MOD 2 = 0",
            List.of("SELECT COUNT(*), SUM(up) FROM t7")));
  }

  private static String each(int count, IntFunction<String> text, String separator) {
    return IntStream.rangeClosed(1, count).mapToObj(text).collect(Collectors.joining(separator));
  }
}
