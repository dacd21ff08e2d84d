package io.mzmysql.replication.types.text;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;

/** Writes all conversion tables and collation weights, as real servers give them, to a folder. */
public final class TextTables {
  private TextTables() {}

  public static void main(String[] args) throws IOException, SQLException {
    Path folder = Path.of(args[0]);
    TableGenerator.writeTo(folder);
    TailoringGenerator.writeTo(folder);
    MariaDbTableGenerator.writeTo(folder);
  }
}
