package io.mzmysql.mirror;

/** Makes rows inside MySQL. */
final class Numbers {
  private Numbers() {}

  /** A query of the columns for each {@code n} from 0 up to a count of at most a million. */
  static String select(int count, String columns) {
    return """
        WITH RECURSIVE d (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM d WHERE i < 999)
        SELECT %s FROM (SELECT a.i * 1000 + b.i AS n FROM d a, d b WHERE a.i * 1000 < %d) s
        WHERE n < %d"""
        .formatted(columns, count, count);
  }
}
