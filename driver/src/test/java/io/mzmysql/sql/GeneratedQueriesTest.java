package io.mzmysql.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.TestDatabase;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The properties {@code queries.seed} and {@code queries.count} choose other and more queries. */
class GeneratedQueriesTest {
  @RegisterExtension final TestDatabase db = new TestDatabase();

  @Test
  void randomQueriesGetMySqlsRows() throws IOException, SQLException {
    Company.load(db);
    var generator = new QueryGenerator(Long.getLong("queries.seed", 1));
    var differences = new ArrayList<String>();
    for (int i = Integer.getInteger("queries.count", 400); i > 0; i--) {
      Company.difference(db.mysql(), db.mirror(), generator.next()).ifPresent(differences::add);
    }
    assertThat(String.join("\n", differences)).isEmpty();
  }
}
