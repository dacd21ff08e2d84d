package io.mzmysql.benchmarks.worker;

/** How long something took, and a number that tells whether its answer was right. */
public record Measurement(long nanos, long answer) {
  /** Sets a worker's replies apart from what its JVM prints. */
  public static final String PREFIX = "measured ";

  public static Measurement parse(String line) {
    String[] words = line.split(" ", -1);
    return new Measurement(Long.parseLong(words[1]), Long.parseLong(words[2]));
  }

  static Measurement since(long startNanos, long answer) {
    return new Measurement(System.nanoTime() - startNanos, answer);
  }

  public double seconds() {
    return nanos / 1e9;
  }

  /** This measurement, provided that its answer is the expected one. */
  public Measurement checked(long expected, String what) {
    if (answer != expected) {
      throw new IllegalStateException("%s answered %d, not %d".formatted(what, answer, expected));
    }
    return this;
  }

  void report() {
    System.out.println(PREFIX + nanos + " " + answer);
  }
}
