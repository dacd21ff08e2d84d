package io.mzmysql.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.TestDatabase;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** MySQL stores a view in its own rewriting, which uses syntax that people seldom type. */
@Tag("slow")
class ViewsTest {
  private static final List<String> LISTS =
      List.of("syntax", "joins", "grouping", "subqueries", "windows", "applications");

  @RegisterExtension final TestDatabase db = new TestDatabase();

  @Test
  void everyListedQueryThatCanBeAViewGivesMySqlsRowsAsOne() throws IOException, SQLException {
    db.mysql().runScript(Company.resource("schema.sql"));
    Map<String, String> views = new LinkedHashMap<>();
    for (String list : LISTS) {
      for (String sql : Company.resource(list + ".txt").lines().toList()) {
        String name = "v" + views.size();
        if (create(name, sql)) {
          views.put(name, sql);
        }
      }
    }
    db.mirror().sync();
    var differences = new ArrayList<String>();
    for (Map.Entry<String, String> view : views.entrySet()) {
      Company.difference(db.mysql(), db.mirror(), "SELECT * FROM " + view.getKey())
          .ifPresent(difference -> differences.add(view.getValue() + ": " + difference));
    }
    assertThat(views).hasSizeGreaterThan(250);
    assertThat(String.join("\n", differences)).isEmpty();
  }

  /** False for a query that no view can hold, such as one with two columns of one name. */
  private boolean create(String name, String sql) {
    try {
      db.run("CREATE OR REPLACE VIEW " + name + " AS " + sql);
      db.mysql().rows("SELECT * FROM " + name);
      return true;
    } catch (SQLException refused) {
      return false;
    }
  }
}
