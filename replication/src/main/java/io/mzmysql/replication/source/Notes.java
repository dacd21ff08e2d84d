package io.mzmysql.replication.source;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What queries have learned from MySQL, kept for a start without it. A note may be lost. */
public final class Notes {
  private static final Logger LOG = LoggerFactory.getLogger(Notes.class);

  private final Path file;

  Notes(DataFolder folder) {
    file = folder.root().resolve("notes.properties");
  }

  public synchronized Optional<String> find(String key) {
    return Optional.ofNullable(read().getProperty(key));
  }

  public synchronized void put(String key, String value) {
    Properties all = read();
    try {
      if (!value.equals(all.setProperty(key, value))) {
        PrivateFiles.writeChecked(file, all);
      }
    } catch (IOException e) {
      LOG.warn("Cannot write {}", file, e);
    }
  }

  private Properties read() {
    try {
      Properties all = Files.exists(file) ? PrivateFiles.readChecked(file) : null;
      return all == null ? new Properties() : all;
    } catch (IOException e) {
      LOG.warn("Cannot read {}", file, e);
      return new Properties();
    }
  }
}
