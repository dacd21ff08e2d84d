package io.mzmysql.jdbc.declare;

/** The value of an option: text, or the name of the secret that holds it. */
public record Setting(String text, boolean namesSecret) {
  public static Setting of(String text) {
    return new Setting(text, false);
  }

  @Override
  public String toString() {
    return "***";
  }
}
