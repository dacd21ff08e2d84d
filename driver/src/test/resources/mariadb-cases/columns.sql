-- title: Compressed, generated and invisible columns, long unique keys, periods, Aria and MariaDB's defaults
-- before
CREATE TABLE packed (id INT PRIMARY KEY, t TEXT COMPRESSED, v VARCHAR(255) COMPRESSED CHARSET latin1, b LONGBLOB COMPRESSED=zlib, n INT) PAGE_COMPRESSED = 1;
INSERT INTO packed VALUES (1, REPEAT('é', 500), REPEAT('x', 255), REPEAT(x'00ff', 40000), 1), (2, '', 'a', NULL, 2);
CREATE TABLE hashed (body TEXT NOT NULL, wide VARCHAR(2000) NOT NULL, n INT, UNIQUE (body), UNIQUE (wide), UNIQUE (n) USING HASH);
INSERT INTO hashed VALUES ('a', 'b', 1), (REPEAT('c', 3000), 'd', 2);
CREATE TABLE stays (id INT, s DATE, e DATE, PERIOD FOR p (s, e), PRIMARY KEY (id, p WITHOUT OVERLAPS));
INSERT INTO stays VALUES (1, '2020-01-01', '2021-01-01'), (1, '2021-01-01', '2022-01-01');
CREATE TABLE varied (id INT(5) PRIMARY KEY, twice INT AS (id * 2) PERSISTENT, half INT AS (id DIV 2), unseen INT INVISIBLE DEFAULT 3,
  same INT DEFAULT id CHECK (same > 0), day DATE DEFAULT NOW(), at DATETIME(6) DEFAULT NOW(2), note TEXT DEFAULT 'it''s', raw BLOB DEFAULT x'ff00',
  bytes VARBINARY(3) DEFAULT x'ff00', e ENUM('😀', 'b') DEFAULT '😀', f FLOAT DEFAULT 1.23456789, fine DECIMAL(40, 38) DEFAULT 1.5, KEY (same) IGNORED)
  ENGINE = Aria TRANSACTIONAL = 1;
INSERT INTO varied (id) VALUES (1);
-- after
INSERT INTO packed SELECT id + 10, t, v, b, n FROM packed;
SET column_compression_zlib_wrap = ON;
UPDATE packed SET t = REPEAT('z', 300), n = 0 WHERE id IN (1, 12);
INSERT INTO hashed VALUES ('e', 'f', 3);
UPDATE hashed SET body = 'g' WHERE n = 2;
CREATE TABLE live (id INT PRIMARY KEY, url TEXT UNIQUE, n INT, c TEXT COMPRESSED, UNIQUE (n) USING HASH);
INSERT INTO live VALUES (1, 'a', 1, REPEAT('a', 200));
ALTER TABLE live ADD note TEXT NOT NULL DEFAULT 'none', ADD t TIME(1) DEFAULT '1:2:3.49', ADD raw BLOB DEFAULT x'ff00', ADD j JSON DEFAULT '[]';
INSERT INTO live (id, url) VALUES (2, 'b');
DELETE FROM stays FOR PORTION OF p FROM '2020-06-01' TO '2021-06-01';
INSERT INTO varied (id) VALUES (2), (3);
UPDATE varied SET id = 7 WHERE id = 1;
-- check
SELECT id, unseen FROM varied;
