# Written by requirements/update.py, from pyproject.toml.
name: risk-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - beautifulsoup4>=4.13
  - filelock>=3.15
  - ipython>=7.34
  - ipywidgets>=7.7
  - jinja2>=3.1
  - joblib>=1.4
  - jupyter_server>=2.14
  - jupyterlab>=4.2
  - jupytext>=1.16
  - markdown-it-py>=3.0
  - matplotlib-base>=3.10
  - mdit-py-plugins>=0.4
  - nbclient>=0.10
  - nbformat>=5.10
  - numpy>=2.0
  - openpyxl>=3.1
  - pandas>=2.2.3
  - pillow>=10.3
  - platformdirs>=4.2
  - pygments>=2.17
  - pyyaml>=6.0.1
  - scikit-learn>=1.6
  - scipy>=1.14
  - tornado>=6.4
  - tqdm>=4.66
  - pip
  - pip:
      - --editable .[test]
