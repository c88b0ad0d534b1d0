# What a model may predict from, as a letter would say it, with the terms that show it.
# Terms are written as in vocabulary.yaml.

electrocardiograms: ecg, ecgs, ekg, electrocardiogra*
electroencephalograms: eeg, eegs, electroencephalogra*
echocardiograms: echocardiogra*
radiographs: radiograph, radiographs, radiographic, radiography, x ray, x rays, xray*, cxr
mammograms: mammogra*
CT scans: ct, computed tomograph*, computerized tomograph*
MRI scans: mri, fmri, mris, magnetic resonance imag*, mr imag*
PET scans: pet, positron emission
ultrasound images: ultrasound, ultrasonogra*, sonogra*
retinal photographs: fundus, retinal photograph*, retinal imag*
optical coherence tomography: optical coherence
images of the skin: dermoscop*, dermatoscop*, skin imag*
endoscopic images: endoscopic imag*, endoscopy imag*, colonoscopy imag*, endoscopic video*, colonoscopy video*
pathology slides: whole slide, histopathology imag*, histopathological imag*, histology imag*, pathology imag*, pathology slide*
speech: speech recording*, speech feature*, speech sample*, speech analys*, voice, vocal, acoustic feature*
movement sensors: acceleromet*, actigraph*, movement data, inertial
wearable sensors: wearable*, smartwatch*
location data: gps, location data, geolocation
social media posts: social media, tweets, twitter, reddit
clinical notes: clinical notes, clinical text, discharge summar*, free text, unstructured notes, nursing notes, progress notes
electronic health records: electronic health record*, electronic medical record*, ehr, ehrs, emr
administrative data: claims data, insurance claims, administrative data*
questionnaires: questionnaire*
vital signs: vital sign*
laboratory results: laboratory values, laboratory results, laboratory tests, laboratory data, blood tests, blood count*
the microbiota: microbiota, microbiome*, metagenom*
gene expression: gene expression, transcriptom*, rna seq*
DNA methylation: methylation, methylome, cpg
genetic variants: polygenic, single nucleotide, snps, genetic variants
protein profiles: proteom*, protein profil*, peptidom*
metabolite profiles: metabolom*, metabolite profil*, lipidom*
urine biomarkers: urine biomarker*, urinary biomarker*
blood biomarkers: blood biomarker*, plasma biomarker*, serum biomarker*, circulating biomarker*
