package io.mzmysql.testkit;

import java.time.Duration;
import java.util.concurrent.Callable;

/** Waits on progress, so that a test never guesses how long something takes. */
public final class Await {
  private static final Duration LIMIT = Duration.ofMinutes(2);
  private static final long POLL_MILLIS = 15;

  private Await() {}

  /** Returns once the condition holds. Fails if it throws or if it does not hold in two minutes. */
  public static void until(String description, Callable<Boolean> condition) {
    long deadline = System.nanoTime() + LIMIT.toNanos();
    try {
      while (!condition.call()) {
        if (System.nanoTime() - deadline > 0) {
          throw new AssertionError("Gave up waiting until " + description);
        }
        Thread.sleep(POLL_MILLIS);
      }
    } catch (Exception e) {
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      throw new AssertionError("Failed while waiting until " + description + ": " + e, e);
    }
  }
}
