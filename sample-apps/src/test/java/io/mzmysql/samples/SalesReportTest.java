package io.mzmysql.samples;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.MirrorFixture;
import io.mzmysql.testkit.MirrorTest;
import io.mzmysql.testkit.MirroredDatabase;
import java.nio.file.Path;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The unit-test example: one annotation gives the class a MySQL, its schema and a mirror. */
@MirrorTest(scripts = "sales.sql")
class SalesReportTest {
  @Test
  void addsUpARegion(DataSource mirror) throws SQLException {
    assertThat(new SalesReport(mirror).total("south")).isEqualByComparingTo("30");
  }

  @Test
  void includesANewSaleWithoutWaiting(MirroredDatabase db) throws SQLException {
    db.run("INSERT INTO sales (region, amount) VALUES ('north', 4.50)");

    assertThat(new SalesReport(db.mirror()).total("north")).isEqualByComparingTo("4.50");
  }

  @Test
  void runsOnASavedMirrorWithNoMysql(MirroredDatabase db, @TempDir Path saved) throws Exception {
    // A project would save its fixture once, and only open it in its tests.
    MirrorFixture.save(db.mirrorUrl(), saved);

    try (MirrorFixture fixture = MirrorFixture.open(db.mirrorUrl(), saved)) {
      assertThat(new SalesReport(fixture.dataSource()).total("south")).isEqualByComparingTo("30");
    }
  }
}
