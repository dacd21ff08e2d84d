package io.mzmysql.samples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.TestDatabase;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("slow")
class DemoTest {
  @RegisterExtension final TestDatabase db = new TestDatabase();

  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final PrintStream out = new PrintStream(printed, true, UTF_8);

  @Test
  void shopTourShowsTheCopyALiveResultVersionsAndStatus() throws Exception {
    Demo.tourShop(out);

    assertThat(printed.toString(UTF_8))
        .contains("300,005 rows copied")
        .containsPattern("Strainer +60001 ")
        .containsPattern("999999 +paid +\\d+ +-1")
        .containsPattern("running +0 ");
  }

  @Test
  void givenServerIsMirrored() throws Exception {
    db.run("CREATE TABLE mine (id INT PRIMARY KEY)", "INSERT INTO mine VALUES (1), (2)");

    Demo.tourServer(db.server().mirrorUrl(db.name()), out);

    assertThat(printed.toString(UTF_8)).containsPattern("mine +running +2 ");
  }
}
