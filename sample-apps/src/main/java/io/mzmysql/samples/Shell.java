package io.mzmysql.samples;

import io.mzmysql.testkit.MySqlServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import sqlline.SqlLine;

/** SQLLine on a mirror: of a small shop on a throwaway MySQL, or of the server at {@code -Durl}. */
public final class Shell {
  private Shell() {}

  public static void main(String[] args) throws IOException, SQLException, InterruptedException {
    PrintStream out = System.out;
    String url = Demo.givenUrl();
    if (url != null) {
      run(url, null, out);
      return;
    }
    try (MySqlServer server = Demo.startShop(out)) {
      run(server.mirrorUrl("shop", "passthrough=true"), null, out);
    }
  }

  /** Reads commands from the input, or from the terminal if that is null. */
  static void run(String url, @Nullable InputStream input, PrintStream out)
      throws IOException, SQLException, InterruptedException {
    // SQLLine's connection shares the mirror that this one starts.
    try (Connection mirror = DriverManager.getConnection(url)) {
      new Screen(mirror, out).showCopyProgress();
      out.println("End each statement with a semicolon. Try !tables, !help and !quit.");
      var shell = new SqlLine();
      shell.setOutputStream(out);
      shell.setErrorStream(out);
      String[] arguments = {
        "-u",
        url,
        "--connectInteractionMode=notAskCredentials",
        "--prompt=mirror> ",
        // Without a terminal SQLLine would cut every value to a width of 0.
        "--maxWidth=160"
      };
      shell.begin(arguments, input, /* saveHistory= */ false);
    }
  }
}
