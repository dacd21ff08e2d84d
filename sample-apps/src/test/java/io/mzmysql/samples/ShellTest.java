package io.mzmysql.samples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.MirrorTest;
import io.mzmysql.testkit.MirroredDatabase;
import io.mzmysql.testkit.MySqlServer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

@MirrorTest(scripts = "sales.sql", options = "passthrough=true")
class ShellTest {
  @Test
  void showsTheCopyAndThenReadsAndWrites(MirroredDatabase db) throws Exception {
    String typed =
        """
        INSERT INTO sales (region, amount) VALUES ('west', 1200);
        SELECT SUM(amount) FROM sales;
        !tables
        !quit
        """;
    var printed = new ByteArrayOutputStream();

    Shell.run(
        db.mirrorUrl(),
        new ByteArrayInputStream(typed.getBytes(UTF_8)),
        new PrintStream(printed, true, UTF_8));

    assertThat(printed.toString(UTF_8))
        .contains("##] 100%", "1 row affected", "1230.00")
        .doesNotContain(MySqlServer.PASSWORD, "Error");
  }
}
