package io.mzmysql.replication.poll;

import io.mzmysql.replication.upstream.Queries;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/**
 * How many rows there are, and the sum of their hashes. A sum needs no order, and those of two sets
 * add up; unlike XOR, it does not lose a row that comes twice.
 */
record Checksum(long rows, long sum) {
  static final int BITS = 60;
  static final Checksum NONE = new Checksum(0, 0);

  Checksum {
    sum &= (1L << BITS) - 1;
  }

  /** Runs a statement that gives one, on a connection that reads the dictionary. */
  static Checksum query(Connection connection, String sql) throws SQLException {
    List<String> row = Queries.row(connection, sql);
    return new Checksum(Long.parseLong(row.get(0)), Long.parseLong(row.get(1)));
  }

  Checksum plus(Checksum other) {
    return new Checksum(rows + other.rows, sum + other.sum);
  }
}
