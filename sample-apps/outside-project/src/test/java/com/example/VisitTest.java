package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.mzmysql.testkit.ChildJvm;
import io.mzmysql.testkit.MirrorTest;
import io.mzmysql.testkit.MirroredDatabase;
import java.io.File;
import java.util.List;
import org.junit.jupiter.api.Test;

@MirrorTest(options = "passthrough=true")
class VisitTest {
  @Test
  void thinJarAnswersAndLogsThroughSlf4j(MirroredDatabase db) throws Exception {
    List<String> output = visit(db, System.getProperty("java.class.path"));

    assertTrue(output.contains("Visits: 2"), output::toString);
    assertTrue(
        output.stream().anyMatch(line -> line.contains("INFO io.mzmysql")), output::toString);
  }

  @Test
  void dropInJarAnswersAndPrintsNothingElse(MirroredDatabase db) throws Exception {
    String classPath =
        ChildJvm.locationOf(Visit.class) + File.pathSeparator + System.getProperty("dropInJar");

    assertEquals(List.of("Visits: 2"), visit(db, classPath));
  }

  private static List<String> visit(MirroredDatabase db, String classPath) throws Exception {
    db.run(
        "DROP TABLE IF EXISTS visits",
        "CREATE TABLE visits (id SERIAL PRIMARY KEY, page TEXT)",
        "INSERT INTO visits (page) VALUES (REPEAT('start ', 500))");
    try (ChildJvm jvm = new ChildJvm(List.of(), classPath, Visit.class.getName(), db.mirrorUrl())) {
      return jvm.finish();
    }
  }
}
