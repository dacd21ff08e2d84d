package io.mzmysql.sql.function;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class VectorFunctionsTest {
  @RegisterExtension final TestDatabase db = new TestDatabase();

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
