package io.mzmysql.replication.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** File operations that leave files to their owner alone, where the file system has POSIX modes. */
final class PrivateFiles {
  private PrivateFiles() {}

  static void restrict(Path path) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(path, PosixFileAttributeView.class);
    if (view != null) {
      view.setPermissions(
          PosixFilePermissions.fromString(Files.isDirectory(path) ? "rwx------" : "rw-------"));
    }
  }

  static void restrictTree(Path folder) throws IOException {
    for (Path path : tree(folder)) {
      restrict(path);
    }
  }

  /** Null if the file fails its checksum. */
  static @Nullable Properties readChecked(Path file) throws IOException {
    String[] checksumAndBody = new String(Files.readAllBytes(file), UTF_8).split("\n", 2);
    if (checksumAndBody.length < 2 || !checksumAndBody[0].equals(checksum(checksumAndBody[1]))) {
      return null;
    }
    Properties stored = new Properties();
    stored.load(new StringReader(checksumAndBody[1]));
    return stored;
  }

  static void writeChecked(Path file, Properties content) throws IOException {
    StringWriter body = new StringWriter();
    content.store(body, null);
    replace(file, checksum(body.toString()) + "\n" + body);
  }

  private static String checksum(String body) {
    CRC32 crc = new CRC32();
    crc.update(body.getBytes(UTF_8));
    return "#crc32 " + crc.getValue();
  }

  /** Replaces the file, so that a crash leaves the old content or the new. */
  private static void replace(Path file, String content) throws IOException {
    Path next = file.resolveSibling(file.getFileName() + ".new");
    try (FileOutputStream out = new FileOutputStream(next.toFile())) {
      restrict(next);
      out.write(content.getBytes(UTF_8));
      out.getFD().sync();
    }
    Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
  }

  static void deleteTree(Path folder) throws IOException {
    List<Path> paths = tree(folder);
    for (int i = paths.size() - 1; i >= 0; i--) {
      Files.deleteIfExists(paths.get(i));
    }
  }

  private static List<Path> tree(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }
}
