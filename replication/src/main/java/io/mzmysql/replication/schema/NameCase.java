package io.mzmysql.replication.schema;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** Whether letter case counts in a name. */
public enum NameCase {
  SENSITIVE,
  /** As the names of columns, indexes and constraints always are. Accents still count. */
  INSENSITIVE;

  private static final Pattern MARKS = Pattern.compile("\\p{M}");

  /** The rule for databases and tables under a value of {@code lower_case_table_names}. */
  public static NameCase of(int lowerCaseTableNames) {
    return lowerCaseTableNames == 0 ? SENSITIVE : INSENSITIVE;
  }

  /** The one spelling of all the names that are the same under this rule. */
  public String fold(String name) {
    if (this == SENSITIVE) {
      return name;
    }
    char[] letters = name.toCharArray();
    for (int i = 0; i < letters.length; i++) {
      letters[i] = Character.toLowerCase(letters[i]);
    }
    return new String(letters);
  }

  public TableName table(String database, String table) {
    return new TableName(fold(database), fold(table));
  }

  /** Whether two names of columns, indexes or constraints are the same. */
  public static boolean same(String a, String b) {
    return a.equalsIgnoreCase(b) && INSENSITIVE.fold(a).equals(INSENSITIVE.fold(b));
  }

  /** Without case and accents, as MySQL compares the names of routines and savepoints. */
  public static String unaccented(String name) {
    return MARKS
        .matcher(Normalizer.normalize(name, Normalizer.Form.NFD))
        .replaceAll("")
        .toLowerCase(Locale.ROOT);
  }
}
