package io.mzmysql.testkit;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;

/** A URL of MySQL or of a mirror. Of two options with one name, the later counts. */
record Url(String address, String database, List<String> options) {
  private static final Pattern PARTS =
      Pattern.compile("(?i)(?:jdbc:)?(?:mz)?mysql://([^/?]+)(?:/([^?]*))?(?:\\?(.*))?");

  static Url parse(String text) throws SQLException {
    Matcher parts = PARTS.matcher(text.strip());
    if (!parts.matches()) {
      throw new SQLException(
          "Write the URL like jdbc:mysql://host:3306/?user=u&password=p.", "08001");
    }
    return new Url(
        parts.group(1),
        parts.group(2) == null ? "" : parts.group(2),
        parts.group(3) == null ? List.of() : List.of(parts.group(3).split("&")));
  }

  Url in(String otherDatabase) {
    return new Url(address, otherDatabase, options);
  }

  Url with(List<String> more) {
    List<String> all = new ArrayList<>(options);
    all.addAll(more);
    return new Url(address, database, all);
  }

  String forMysql() {
    return format("mysql");
  }

  String forMirror() {
    return format("mzmysql");
  }

  /** By reflection, because the driver's own tests depend on this module. */
  DataSource mirrorDataSource() throws SQLException {
    try {
      return Class.forName("io.mzmysql.jdbc.MzDataSource")
          .asSubclass(DataSource.class)
          .getConstructor(String.class)
          .newInstance(forMirror());
    } catch (ReflectiveOperationException e) {
      throw new SQLException("Add the driver, io.mzmysql:mzmysql, to the class path.", "08001", e);
    }
  }

  private String format(String scheme) {
    Map<String, String> byName = new LinkedHashMap<>();
    options.forEach(option -> byName.put(option.split("=", 2)[0].toLowerCase(Locale.ROOT), option));
    return "jdbc:%s://%s/%s?%s"
        .formatted(scheme, address, database, String.join("&", byName.values()));
  }
}
