package io.mzmysql.dropin;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.ChildJvm;
import io.mzmysql.testkit.Session;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** A mirror on the drop-in jar, in a JVM of its own. Closing it is {@code kill -9}. */
final class MirrorProcess implements AutoCloseable {
  private final ChildJvm jvm;

  MirrorProcess(String url, String... jvmFlags) throws IOException {
    jvm = DropInJar.start(List.of(jvmFlags), SqlConsole.class, List.of(), url);
  }

  /** The number of rows and the last row, separated by spaces. */
  String ask(String sql) throws IOException {
    jvm.send(sql);
    return jvm.awaitLine(SqlConsole.ANSWER).substring(SqlConsole.ANSWER.length());
  }

  long number(String sql) throws IOException {
    return Long.parseLong(ask(sql).split(" ")[1]);
  }

  void sync() throws IOException {
    ask("CALL mz_sync()");
  }

  void assertSameAnswer(Session mysql, String sql) throws IOException, SQLException {
    assertThat(ask(sql)).as(sql).isEqualTo(SqlConsole.answer(mysql.connection(), sql));
  }

  void assertNothingWasReloaded() throws IOException {
    assertThat(number("SELECT SUM(reloads) FROM mz_internal.mz_table_statuses")).isZero();
  }

  @Override
  public void close() {
    jvm.close();
  }
}
