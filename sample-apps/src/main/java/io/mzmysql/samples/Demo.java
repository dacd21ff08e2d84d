package io.mzmysql.samples;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.Session;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A tour of the mirror: of a small shop on a throwaway MySQL, or of the server at {@code -Durl}.
 */
public final class Demo {
  private static final String SALES =
      """
      SELECT p.name, COUNT(*) AS orders, SUM(o.quantity * p.price) AS revenue
              FROM orders o JOIN products p ON p.id = o.product_id
              GROUP BY p.name ORDER BY revenue DESC LIMIT 3""";

  private Demo() {}

  public static void main(String[] args) throws IOException, SQLException, InterruptedException {
    String url = givenUrl();
    if (url == null) {
      tourShop(System.out);
    } else {
      tourServer(url, System.out);
    }
  }

  /** The mirror's URL for {@code -Durl}, if that is set. */
  static @Nullable String givenUrl() {
    String url = System.getProperty("url", "").strip();
    if (url.isEmpty()) {
      return null;
    }
    return url.startsWith("jdbc:mzmysql:") ? url : "jdbc:mzmysql:" + url;
  }

  static void tourShop(PrintStream out) throws IOException, SQLException, InterruptedException {
    try (MySqlServer server = startShop(out);
        Session mysql = server.connect("shop");
        Connection mirror = DriverManager.getConnection(server.mirrorUrl("shop"))) {
      Screen screen = new Screen(mirror, out);
      showCopy(screen);

      screen.heading("Queries run in this JVM, and follow MySQL's commits");
      screen.show(SALES);
      write(
          mysql,
          screen,
          "INSERT INTO orders (id, product_id, quantity) VALUES (999999, 5, 900000)");
      screen.show(SALES);

      screen.heading("Each row keeps its recent versions");
      write(
          mysql,
          screen,
          "UPDATE orders SET status = 'paid' WHERE id = 999999",
          "DELETE FROM orders WHERE id = 999999");
      screen.show("SELECT id, status FROM orders WHERE id = 999999");
      screen.show(
          "SELECT id, status, _version, _sign FROM orders WHERE id = 999999 ORDER BY _version, _sign");

      showStatus(screen);
    }
  }

  /** Only reads from the server. */
  static void tourServer(String url, PrintStream out) throws SQLException, InterruptedException {
    try (Connection mirror = DriverManager.getConnection(url)) {
      Screen screen = new Screen(mirror, out);
      showCopy(screen);
      screen.show("CALL mz_sync()");
      showStatus(screen);
    }
  }

  static MySqlServer startShop(PrintStream out) throws IOException, SQLException {
    out.println(
        "Starting a throwaway MySQL and loading a shop. The first run also installs MySQL.");
    MySqlServer server = MySqlServer.start();
    server.run("CREATE DATABASE shop");
    try (Session mysql = server.connect("shop");
        InputStream script = Objects.requireNonNull(Demo.class.getResourceAsStream("shop.sql"))) {
      mysql.runScript(new String(script.readAllBytes(), UTF_8));
    }
    return server;
  }

  private static void write(Session mysql, Screen screen, String... statements)
      throws SQLException {
    screen.out().println();
    for (String sql : statements) {
      screen.out().println("mysql>  " + sql);
      mysql.run(sql);
    }
    screen.show("CALL mz_sync()");
  }

  private static void showCopy(Screen screen) throws SQLException, InterruptedException {
    screen.heading("The connection is open, and the tables are copied behind it");
    screen.showCopyProgress();
    screen.show("SELECT table_name, status, rows_copied, error FROM mz_internal.mz_table_statuses");
  }

  private static void showStatus(Screen screen) throws SQLException {
    screen.heading("Status and GTID progress are tables too");
    screen.show(
        "SELECT status, transactions_behind, gtid_executed FROM mz_internal.mz_source_statuses");
    screen.show("SELECT * FROM mz_source_progress");
  }
}
