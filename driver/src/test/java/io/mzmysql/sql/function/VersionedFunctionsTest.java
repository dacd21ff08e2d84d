package io.mzmysql.sql.function;

import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Functions that only some series of MySQL have. */
class VersionedFunctionsTest {
  @RegisterExtension final TestDatabase db = new TestDatabase();

  @Test
  void oldDigestsAreTheServers() throws SQLException {
    assumeFalse(db.server().isAtLeast("9.6"), "MySQL 9.6 has no MD5 or SHA1 built in");
    db.run(
        "CREATE TABLE t (s TEXT CHARSET latin1, d DECIMAL(5,2), b BLOB)",
        "INSERT INTO t VALUES ('é', 1.5, x'FF'), ('', NULL, NULL)");

    db.assertSameRows("SELECT MD5(s), MD5(d), MD5(b), SHA1(s), SHA(b) FROM t");
  }

  @Test
  void vectorsAreReadAndWrittenAsOnTheServer() throws SQLException {
    assumeTrue(db.server().isAtLeast("9.0"), "VECTOR needs MySQL 9");
    db.run(
        "CREATE TABLE t (id INT PRIMARY KEY, v VECTOR(4))",
        "INSERT INTO t VALUES (1, TO_VECTOR('[1.2345675, -2e-30, 0, 3e38]')), (2, TO_VECTOR('[-0]')), (3, NULL)");

    db.assertSameRows(
        "SELECT VECTOR_DIM(v), FROM_VECTOR(v), HEX(TO_VECTOR(FROM_VECTOR(v))), HEX(TO_VECTOR(' [ 1, .5 ] ')) FROM t");
  }
}
