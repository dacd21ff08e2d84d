package io.mzmysql.benchmarks;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Whole folders of the contenders' files. */
final class Folders {
  private Folders() {}

  /** Removes the folder if it exists, and makes its parent. */
  static Path absent(Path folder) throws IOException {
    if (Files.exists(folder)) {
      for (Path file : contents(folder).stream().sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
    Files.createDirectories(folder.getParent());
    return folder;
  }

  static Path copy(Path from, Path to) throws IOException {
    absent(to);
    for (Path file : contents(from)) {
      Path copy =
          Files.copy(file, to.resolve(from.relativize(file)), StandardCopyOption.COPY_ATTRIBUTES);
      // Or a contender's first sync would pay for writing this copy.
      try (FileChannel channel = FileChannel.open(copy)) {
        channel.force(true);
      }
    }
    return to;
  }

  static long bytes(Path folder) throws IOException {
    return contents(folder).stream().mapToLong(file -> file.toFile().length()).sum();
  }

  private static List<Path> contents(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.toList();
    }
  }
}
