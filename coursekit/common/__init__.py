"""What the package and the teacher's tools both use: languages, files and lesson sources."""
