package io.mzmysql.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A program in a JVM of its own, which a test talks to line by line, and may kill. */
public final class ChildJvm implements AutoCloseable {
  private final Process process;
  private final BufferedReader output;
  private final List<String> otherLines = new ArrayList<>();

  public ChildJvm(List<String> flags, String classPath, String mainClass, String... arguments)
      throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(flags);
    command.addAll(List.of("-cp", classPath, mainClass));
    command.addAll(List.of(arguments));
    process = new ProcessBuilder(command).redirectErrorStream(true).start();
    output = process.inputReader(UTF_8);
  }

  /** The jar or folder that a class was loaded from. */
  public static String locationOf(Class<?> type) {
    String location = type.getProtectionDomain().getCodeSource().getLocation().toString();
    return Path.of(URI.create(location)).toString();
  }

  public long pid() {
    return process.pid();
  }

  public void send(String line) throws IOException {
    BufferedWriter input = process.outputWriter(UTF_8);
    input.write(line + "\n");
    input.flush();
  }

  /** Waits for the next line with this prefix, on standard output or standard error. */
  public String awaitLine(String prefix) throws IOException {
    for (String line = output.readLine(); line != null; line = output.readLine()) {
      if (line.startsWith(prefix)) {
        return line;
      }
      otherLines.add(line);
    }
    throw failure();
  }

  /** Closes the program's input, waits for a clean end, and gives the lines that none awaited. */
  public List<String> finish() throws IOException {
    process.getOutputStream().close();
    output.lines().forEach(otherLines::add);
    if (process.onExit().join().exitValue() != 0) {
      throw failure();
    }
    return otherLines;
  }

  /** Ends the JVM as {@code kill -9} does. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private IOException failure() {
    return new IOException(
        "The JVM ended with code %d:%n%s"
            .formatted(process.onExit().join().exitValue(), String.join("\n", otherLines)));
  }
}
