package io.mzmysql.mirror;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ForeignKeyIndexTest {
  @RegisterExtension final TestDatabase db = new TestDatabase();

  /** The first looks like one that MySQL made and is not; the second is one and does not. */
  @ParameterizedTest
  @ValueSource(strings = {"ADD KEY p (p), ADD FOREIGN KEY", "ADD FOREIGN KEY by_parent"})
  void coveredIndexOfACopiedTableStaysOrGoesAsInMySql(String clauses) throws SQLException {
    db.run(
        "CREATE TABLE parent (id INT PRIMARY KEY)",
        "CREATE TABLE child (id INT PRIMARY KEY, p INT) SELECT 1 id",
        "ALTER TABLE child " + clauses + " (p) REFERENCES parent (id)");
    db.mirror().sync();

    db.run("CREATE INDEX wider ON child (p, id)");

    db.assertSameRows(
        "SELECT index_name AS i, column_name AS c FROM information_schema.statistics"
            + " WHERE table_schema = DATABASE() AND table_name = 'child'");
    assertThat(db.mirror().reloadedTables()).isEmpty();
  }
}
