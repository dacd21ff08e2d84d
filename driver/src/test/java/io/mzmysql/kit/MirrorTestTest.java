package io.mzmysql.kit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MirrorTest;
import io.mzmysql.testkit.MirroredDatabase;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.Session;
import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Runs annotated classes as a user's build would, each in a launch of its own. */
class MirrorTestTest {
  private static final String LAUNCHED = "io.mzmysql.kit.MirrorTestTest#isLaunched";
  private static final CyclicBarrier BOTH_RUNNING = new CyclicBarrier(2);

  @RegisterExtension final TestDatabase db = new TestDatabase();

  static boolean isLaunched(ExtensionContext context) {
    return context.getConfigurationParameter("launched").isPresent();
  }

  @EnabledIf(LAUNCHED)
  @MirrorTest(scripts = "kit/notes.sql")
  static class First {
    @Test
    void readsEachWriteWithoutWaiting(MirroredDatabase db, DataSource source) throws Exception {
      BOTH_RUNNING.await(2, TimeUnit.MINUTES);
      try (Mirror mirror = new Mirror(source.getConnection())) {
        for (int id = 2; id < 10; id++) {
          db.run("INSERT INTO notes VALUES (" + id + ")");
          assertThat(mirror.number("SELECT COUNT(*) FROM notes")).isEqualTo(id);
        }
      }
    }
  }

  static class Second extends First {}

  @EnabledIf(LAUNCHED)
  @MirrorTest(scripts = "/kit/notes.sql", options = "passthrough=true")
  static class Outer {
    private final MirroredDatabase outer;

    Outer(MirroredDatabase outer) {
      this.outer = outer;
    }

    @Nested
    class Inner {
      @Test
      void sharesTheDatabaseAndItsOptions(MirroredDatabase inner) throws SQLException {
        assertThat(inner).isSameAs(outer);
        assertThat(inner.mysqlUrl()).contains("connectTimeout=54321");
        try (Mirror mirror = new Mirror(inner.mirror().getConnection())) {
          mirror.run("INSERT INTO notes VALUES (2)");
          assertThat(mirror.column("SELECT id FROM notes")).containsExactly("1", "2");
        }
      }
    }
  }

  @EnabledIf(LAUNCHED)
  @MirrorTest(scripts = "absent.sql")
  static class WithoutItsScript extends Outer {
    WithoutItsScript(MirroredDatabase outer) {
      super(outer);
    }
  }

  private static TestExecutionSummary launch(Class<?>... classes) {
    var listener = new SummaryGeneratingListener();
    String parallel = "junit.jupiter.execution.parallel.";
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(Arrays.stream(classes).map(type -> selectClass(type)).toList())
                .configurationParameter("launched", "true")
                .configurationParameter(parallel + "enabled", "true")
                .configurationParameter(parallel + "mode.classes.default", "concurrent")
                .configurationParameter(parallel + "config.strategy", "fixed")
                .configurationParameter(parallel + "config.fixed.parallelism", "3")
                .build(),
            listener);
    return listener.getSummary();
  }

  private static void assertPassed(int tests, TestExecutionSummary summary) throws SQLException {
    assertThat(summary.getFailures()).extracting(failure -> failure.getException()).isEmpty();
    assertThat(summary.getTestsSucceededCount()).isEqualTo(tests);
    try (Session mysql = MySqlServer.shared().connect("")) {
      assertThat(mysql.rows("SHOW DATABASES LIKE 'test\\_%'")).isEmpty();
    }
  }

  @Test
  void classesRunInParallelOnDatabasesOfTheirOwn() throws SQLException {
    assertPassed(2, launch(First.class, Second.class));
  }

  @Test
  void usersServerIsUsedAndItsDatabaseLeftAlone() throws SQLException {
    System.setProperty("mysql.url", db.server().url(db.name(), "connectTimeout=54321"));
    try {
      assertPassed(1, launch(Outer.class));
    } finally {
      System.clearProperty("mysql.url");
    }
    assertThat(db.mysql().tables()).isEmpty();
  }

  @Test
  void missingScriptIsNamed() {
    assertThat(launch(WithoutItsScript.class).getFailures().get(0).getException())
        .hasMessageContaining("absent.sql is not on the class path");
  }
}
