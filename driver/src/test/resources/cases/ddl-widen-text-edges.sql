-- title: Trailing spaces and odd bytes survive widening as they do in MySQL
-- before
CREATE TABLE t (id INT PRIMARY KEY, a CHAR(4) COLLATE utf8mb4_0900_bin, b VARCHAR(4) CHARSET utf16, c CHAR(3) CHARSET latin1, d CHAR(3) CHARSET utf8mb3, e BINARY(3), f CHAR(2) CHARSET ucs2, g VARCHAR(3) CHARSET utf8mb3);
INSERT INTO t VALUES (1, 'a\t ', 'b ', x'81A0', 'é ', 'e', 'f', 'g ');
-- after
ALTER TABLE t MODIFY a TEXT COLLATE utf8mb4_0900_bin, MODIFY b TEXT CHARSET utf16, MODIFY c CHAR(9), MODIFY d VARCHAR(9), MODIFY e VARBINARY(9), MODIFY f VARCHAR(9) CHARSET ucs2, MODIFY g VARCHAR(9);
UPDATE t SET id = 2;
